"""Charts as plain SVG, each with its table. Draw one with `{% include "charts/chart.html" %}`.

Places are percentages and text is never scaled, so a chart is as legible on a phone as on a desk.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from django.utils.text import slugify

Values = Mapping[str, Sequence[float]]  # by the name of the series, one for each label

_GRID_LINES = 4
_AXIS_LABELS = 5
_TONES = ("accent", "warn", "good", "bad", "muted")
_COLUMN_SHARE = 0.78  # of the room that a label has


class Tick(NamedTuple):
    at: str
    text: str


class Column(NamedTuple):
    x: str
    y: str
    width: str
    height: str
    tip: str


class Series(NamedTuple):
    name: str
    tone: str
    points: str = ""
    columns: Sequence[Column] = ()


class TableRow(NamedTuple):
    label: str
    cells: list[str]
    link: str = ""
    width: str = ""


@dataclass(frozen=True)
class Chart:
    kind: Literal["line", "columns", "bars"]
    title: str
    heads: list[str]
    rows: list[TableRow]
    series: list[Series] = field(default_factory=list)
    x_ticks: list[Tick] = field(default_factory=list)
    y_ticks: list[Tick] = field(default_factory=list)

    @property
    def id(self) -> str:
        return f"chart-{slugify(self.title, allow_unicode=True)}"


def line(
    title: str,
    labels: Sequence[object],
    values: Values,
    *,
    axis: str,
    unit: str = "",
    tones: Sequence[str] = _TONES,
) -> Chart:
    """`axis` says what the labels are, and `unit` follows each value."""
    top, y_ticks = _scale(max((v for one in values.values() for v in one), default=0), unit, whole=False)
    last = len(labels) - 1
    places = [100 * n / last for n in range(last + 1)] if last else [50.0]
    series = []
    for n, (name, numbers) in enumerate(values.items()):
        points = [f"{x:.2f},{100 - 100 * v / top:.2f}" for x, v in zip(places, numbers, strict=True)]
        # The first point twice, so that a lone one is drawn as a dot.
        series.append(Series(name, tones[n % len(tones)], " ".join(points[:1] + points)))
    rows = _rows(labels, values, unit)
    return Chart("line", title, [axis, *values], rows, series, _thinned(places, labels), y_ticks)


def columns(
    title: str,
    labels: Sequence[object],
    values: Values,
    *,
    axis: str,
    unit: str = "",
    tones: Sequence[str] = _TONES,
) -> Chart:
    """Upright bars, as for a histogram or a count by day. Several series are stacked."""
    totals = [sum(parts) for parts in zip(*values.values(), strict=True)]
    whole = all(isinstance(total, int) for total in totals)
    top, y_ticks = _scale(max(totals, default=0), unit, whole=whole)
    room = 100 / max(len(labels), 1)
    places, width = [room * (n + 0.5) for n in range(len(labels))], room * _COLUMN_SHARE
    reached, series = [0.0] * len(labels), []
    for n, (name, numbers) in enumerate(values.items()):
        drawn = []
        for at, (label, value) in enumerate(zip(labels, numbers, strict=True)):
            reached[at] += (height := 100 * value / top)
            if value:
                box = map(_percent, (places[at] - width / 2, 100 - reached[at], width, height))
                drawn.append(Column._make([*box, f"{label} · {name}: {_number(value)}{unit}"]))
        series.append(Series(name, tones[n % len(tones)], columns=drawn))
    rows = _rows(labels, values, unit)
    return Chart("columns", title, [axis, *values], rows, series, _thinned(places, labels), y_ticks)


def bars(
    title: str,
    labels: Sequence[object],
    values: Sequence[float],
    *,
    axis: str,
    measure: str,
    unit: str = "",
    top: float = 0,
    links: Sequence[str] = (),
) -> Chart:
    """A ranking, whose bars lie inside its table. A full bar is `top`, by default the largest value."""
    top = max([top, *values]) or 1
    rows = [
        TableRow(str(label), [f"{_number(value)}{unit}"], link, _percent(100 * value / top))
        for label, value, link in zip(labels, values, links or [""] * len(labels), strict=True)
    ]
    return Chart("bars", title, [axis, measure], rows)


def _scale(largest: float, unit: str, *, whole: bool) -> tuple[float, list[Tick]]:
    """A round top at or above the largest value, and the grid lines from zero up to it."""
    least = max((largest or 1) / _GRID_LINES, whole)
    power = 10.0 ** math.floor(math.log10(least))
    factors = (1, 2, 5, 10) if whole and power == 1 else (1, 2, 2.5, 5, 10)
    step = next((power * factor for factor in factors if power * factor >= least), 10 * power)
    lines = max(math.ceil(round(largest / step, 9)), 1)
    ticks = [Tick(_percent(100 - 100 * n / lines), _short(n * step) + unit) for n in range(lines + 1)]
    return lines * step, ticks


def _thinned(places: Sequence[float], labels: Sequence[object]) -> list[Tick]:
    every = max(math.ceil(len(labels) / _AXIS_LABELS), 1)
    return [Tick(_percent(places[n]), str(labels[n])) for n in range(0, len(labels), every)]


def _rows(labels: Sequence[object], values: Values, unit: str) -> list[TableRow]:
    return [
        TableRow(str(label), [f"{_number(value)}{unit}" for value in cells])
        for label, *cells in zip(labels, *values.values(), strict=True)
    ]


def _percent(place: float) -> str:
    return f"{place:.2f}%"


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 1_000 else f"{value:.4g}"


def _short(value: float) -> str:
    if value >= 1_000_000:
        return f"{value / 1_000_000:g}M"
    return f"{value / 1_000:g}k" if value >= 1_000 else f"{value:g}"
