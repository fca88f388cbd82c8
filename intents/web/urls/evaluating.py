"""Evaluation, insights and comparing models."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
