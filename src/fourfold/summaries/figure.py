"""An estimate as plain values, for JSON, CSV and frames."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

KEYS = ("value", "low", "high", "method", "fraction", "undefined", "withheld")

FigureColumns: TypeAlias = Mapping[str, Sequence[Any]]
"""One metric in many groups: each of the `KEYS` in turn, with a value for each group."""


def figure_json(
    value: float | str | None,
    low: float | str | None,
    high: float | str | None,
    method: str | None,
    fraction: str | None,
    undefined: str | None,
    withheld: str | None,
) -> dict[str, Any]:
    keys = {
        "value": value,
        "low": low,
        "high": high,
        "method": method,
        "fraction": fraction,
        "undefined": undefined,
    }
    if withheld:
        keys["withheld"] = withheld
    return keys
