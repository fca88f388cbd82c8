"""What a suite reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None
    beside: str = ""  # what it was measured against, in the same run

    def row(self) -> str:
        """As a row of a Markdown table."""
        target = ""
        if self.at_least is not None:
            target = f"≥ {self.at_least:g}{'' if self.value >= self.at_least else ' **missed**'}"
        elif self.at_most is not None:
            target = f"≤ {self.at_most:g}{'' if self.value <= self.at_most else ' **missed**'}"
        value = (
            f"{self.value:,.0f}"
            if self.value >= 1000
            else f"{self.value:.4g}"
            if self.unit == "%"
            else f"{self.value:.3g}"
        )
        return f"| {self.name} | {value}{self.unit} | {target} | {self.beside} |"
