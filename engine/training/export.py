"""Writes a torch module as an ONNX graph, and proves that the graph computes the same."""

import warnings
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

import numpy as np
import torch
from torch import Tensor, nn

from engine.errors import TrainingError
from engine.inference.runtime import Graph

# The exporter's last step looks for custom operators. There are none, and it costs half a second of imports.
_WITHOUT_ONNXSCRIPT = patch(
    "torch.onnx._internal.torchscript_exporter.onnx_proto_utils._add_onnxscript_fn", lambda model, _: model
)


def export(module: nn.Module, path: Path, example: Callable[[int, int], tuple[Tensor, ...]]) -> None:
    """`example` makes inputs for a batch size and a length. Axes that follow either stay free."""
    module = module.cpu().eval()
    traced, other = example(1, 3), example(2, 5)
    names = [f"input{number}" for number in range(len(traced))]
    free = {
        name: {axis: f"{name}_{axis}" for axis in range(one.dim()) if one.shape[axis] != two.shape[axis]}
        for name, one, two in zip(names, traced, other, strict=True)
    }
    with warnings.catch_warnings(action="ignore"), torch.no_grad(), _WITHOUT_ONNXSCRIPT:
        # The default exporter freezes an LSTM's length.
        torch.onnx.export(module, traced, path, input_names=names, dynamic_axes=free, dynamo=False)
        expected = module(*other)
    served = Graph(path)(*(tensor.numpy() for tensor in other))
    for wanted, got in zip(expected if isinstance(expected, tuple) else [expected], served, strict=True):
        if not np.allclose(wanted.numpy(), got, rtol=1e-3, atol=1e-3):
            raise TrainingError(f"{path.name} does not compute what was trained.", code="export-mismatch")
