"""Logged conversations, and what to learn from them."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
