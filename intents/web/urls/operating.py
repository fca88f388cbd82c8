"""The studio's own state."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
