"""Scores a corpus's models on what they were not trained on, and finds what holds them back."""

from engine.evaluation.report import evaluate

__all__ = ["evaluate"]
