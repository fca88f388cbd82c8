"""Turns a corpus into a bundle. Only modules in here import torch, and only when a network must be trained."""

from engine.training.pipeline import index, train

__all__ = ["index", "train"]
