"""The share link and the widget, which need no sign-in."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
