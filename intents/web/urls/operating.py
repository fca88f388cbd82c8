"""The studio's own state."""

from django.urls import path

from intents.web import status

urlpatterns = [path("status/", status.show, name="status")]
