"""Turns the network's and the linear model's scores into one confidence for each intent."""

from dataclasses import dataclass

from engine.inference.runtime import Array, softmax


@dataclass(frozen=True, slots=True)
class Blend:
    """Scores have a column for each intent, then one for "none of them"."""

    network: float
    linear: float
    none: float  # added to the last column
    threshold: float  # a message is declined below this confidence

    def scores(self, network: Array, linear: Array) -> Array:
        blended = self.network * network + self.linear * linear
        blended[:, -1] += self.none
        return blended

    def confidences(self, network: Array, linear: Array) -> Array:
        return softmax(self.scores(network, linear))[:, :-1]
