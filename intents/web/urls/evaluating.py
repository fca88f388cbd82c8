"""Evaluation, insights and comparing models."""

from django.urls import include, path

from intents.web import evaluation, insights, rivals

_in_a_domain = [
    path("models/evaluation/", evaluation.index, name="evaluation"),
    path("models/evaluation/<int:pk>/", evaluation.intent_scores, name="intent-scores"),
    path("models/evaluation/<int:pk>/<int:other>/", evaluation.confusion, name="confusion"),
    path("models/insights/", insights.index, name="insights"),
    path("models/compare/", rivals.index, name="compare-models"),
    path("evaluate", evaluation.start, name="evaluate"),
    path("threshold", evaluation.set_threshold, name="set-threshold"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
    path("doubts/<int:pk>/move", insights.move, name="move-doubt"),
    path("doubts/<int:pk>/keep", insights.keep, name="keep-doubt"),
    path("doubts/<int:pk>/delete", insights.delete, name="delete-doubt"),
]
