"""A report as one long table, with a row for each figure: for CSV and data frames."""

import csv
import io
from collections.abc import Iterator, Mapping
from typing import Any

from fourfold.errors import InputError
from fourfold.reports.base import Report
from fourfold.words import printable

COLUMNS = ("part", "group", "class", "metric", "value", "low", "high", "fraction", "note")
_NUMBERS = ("value", "low", "high")


def write_csv(report: Report) -> str:
    """Text that a spreadsheet would run as a formula, or read as a date, gets an apostrophe in front."""
    rows = list(_records(report.to_dict(), {}))
    columns = [name for name in COLUMNS if name not in COLUMNS[:3] or any(name in row for row in rows)]
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(
        [row.get(name) if name in _NUMBERS else _inert(name, row.get(name)) for name in columns]
        for row in rows
    )
    return out.getvalue()


def frame(report: Report, backend: str) -> Any:
    import narwhals as nw

    rows = [row for row in _records(report.to_dict(), {}) if "low" in row]
    columns: dict[str, Any] = {
        name: [
            None if row.get(name) is None else float(row[name]) if name in _NUMBERS else row[name]
            for row in rows
        ]
        for name in COLUMNS
        if name not in COLUMNS[:3] or any(name in row for row in rows)
    }
    maker: Any = backend
    schema = {name: nw.Float64() if name in _NUMBERS else nw.String() for name in columns}
    if backend not in ("pandas", "polars", "pyarrow"):
        raise InputError('The backend is "pandas", "polars" or "pyarrow".', "backend")
    return nw.from_dict(columns, schema, backend=maker).to_native()


def _records(report: Mapping[str, Any], where: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    for name in ("total", "support", "threshold", "prevalence", "within_tolerance"):
        if name in report:
            yield {**where, "metric": name, "value": report[name]}
    for name in ("status", "direction", "complete", "conflict"):
        if name in report:
            yield {
                **where,
                "metric": name,
                "note": " ".join(report[name]) if name == "conflict" else str(report[name]),
            }
    for key, prefix in (("counts", ""), ("pairs", ""), ("left_out", "left_out_"), ("tests", "")):
        yield from (
            {**where, "metric": prefix + name, "value": value} for name, value in report.get(key, {}).items()
        )
    for name, figure in report.get("metrics", {}).items():
        yield {**figure, **where, "metric": name, "note": _note(figure)}
    for finding in report.get("findings", ()):
        yield {**where, "metric": finding["code"], "note": finding["message"]}
    for gate in report.get("gates", ()):
        yield {
            **where,
            "metric": "gate",
            "value": int(gate["passed"]),
            "note": f"{gate['gate']}: {gate['detail']}",
        }
    for place, table in enumerate(report.get("tables", ()), 1):
        yield from _records(
            {"counts": dict(zip(("tp", "fp", "fn", "tn"), table, strict=True))}, {"part": f"table {place}"}
        )
    for part in ("at_prevalence", "a", "b"):
        yield from _records(report[part], {**where, "part": part}) if part in report else ()
    for key, column in (("classes", "class"), ("groups", "group")):
        for name, inner in report.get(key, {}).items():
            yield from _records(inner, {**where, column: name})


def _note(figure: Mapping[str, Any]) -> str | None:
    """Why a figure lacks its value or its interval."""
    if "withheld" in figure:
        return f"no interval: {figure['withheld']}"
    reason: str | None = figure["undefined"]
    return reason


def _inert(column: str, text: str | None) -> str | None:
    if text and (text.lstrip()[:1] in "=+-@" or (column == "fraction" and "/" in text)):
        text = f"'{text}"
    return text and printable(text)
