"""Turns a corpus into a bundle. Only this package imports torch, and only to train a network."""

from engine.training.pipeline import index, train

__all__ = ["index", "train"]
