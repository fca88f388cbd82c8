"""Turns the network's and the linear model's scores into one confidence for each intent."""

from dataclasses import dataclass

from engine.inference.runtime import Array, softmax

# The linear score that an intent must beat. Out-of-scope examples can only raise it.
_NO_EVIDENCE = -0.75


@dataclass(frozen=True, slots=True)
class Blend:
    """Scores have a column for each intent, then one for "none of them"."""

    network: float
    linear: float
    none: float  # added to the last column
    threshold: float  # a message is declined below this confidence

    def scores(self, network: Array, linear: Array) -> Array:
        blended = self.network * network + self.linear * linear
        blended[:, -1] += self.none + self.linear * (_NO_EVIDENCE - linear[:, -1]).clip(0)
        return blended

    def confidences(self, network: Array, linear: Array) -> Array:
        return softmax(self.scores(network, linear))[:, :-1]
