"""What every served model needs: its graphs, its arrays and its JSON."""

from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import orjson
from numpy.typing import NDArray

Array = NDArray[Any]


class Graph:
    """An ONNX graph, called like the torch module that it was exported from."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        # The networks are so small that handing work to a second thread costs more than it saves.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        self._inputs = [node.name for node in self._session.get_inputs()]
        self._outputs = [node.name for node in self._session.get_outputs()]

    def __call__(self, *inputs: Array) -> list[Array]:
        return self._session.run(self._outputs, dict(zip(self._inputs, inputs, strict=True)))


def save(folder: Path, *, described: dict[str, Any], arrays: dict[str, Any]) -> None:
    (folder / "model.json").write_bytes(orjson.dumps(described))
    np.savez(folder / "arrays.npz", **arrays)


def load(folder: Path) -> tuple[dict[str, Any], dict[str, Array]]:
    with np.load(folder / "arrays.npz") as arrays:
        return orjson.loads((folder / "model.json").read_bytes()), dict(arrays)


def softmax(scores: Array) -> Array:
    exponentials = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)
