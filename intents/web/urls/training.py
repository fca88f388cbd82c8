"""Jobs and model versions."""

from django.urls import include, path

from intents.web import jobs, versions

_in_a_domain = [
    path("models/", versions.index, name="versions"),
    path("models/<int:number>/", versions.show, name="version"),
    path("train", versions.train, name="train"),
    path("jobs/<int:pk>/", jobs.show, name="job"),
]

urlpatterns = [
    path("domains/<slug:slug>/", include(_in_a_domain)),
    path("jobs/<int:pk>/cancel", jobs.cancel, name="cancel-job"),
    path("models/<int:pk>/publish", versions.publish, name="publish"),
]
