from django.urls import include, path

urlpatterns = [
    path("", include("intents.api.urls")),
    path("", include("intents.web.urls")),
]
