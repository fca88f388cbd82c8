"""Serves trained models with onnxruntime and numpy. Nothing here imports torch."""
