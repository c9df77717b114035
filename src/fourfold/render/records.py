"""A report as one long table, with a row for each figure: for CSV and data frames."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from fourfold.errors import InputError
from fourfold.reports.report import Report, details_of, figures_by_group, figures_of, passing_groups
from fourfold.summaries.figure import FigureColumns
from fourfold.summaries.summary import Summary
from fourfold.tables.cells import Cells
from fourfold.words import printable

_PLACES = ("part", "group", "class")
_NUMBERS = ("value", "low", "high")
COLUMNS = (*_PLACES, "metric", *_NUMBERS, "fraction", "note")
_SPLITS = {"classes": "class", "groups": "group"}
_SELF_NAMING = ("counts", "pairs", "tests")
_JSON_ONLY = ("format", "cells")


def write_csv(report: Report) -> str:
    """Text that a spreadsheet would run as a formula, or read as a date, gets an apostrophe in front."""
    columns = _without_empty_places(_columns(list(_records(report.to_dict(), {}))))
    for name in columns.keys() - _NUMBERS:
        inert = {text: _inert(name, text) for text in set(columns[name])}
        columns[name] = [inert[text] for text in columns[name]]
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(zip(*columns.values(), strict=True))
    return out.getvalue()


def frame(report: Report, backend: str) -> Any:
    import narwhals as nw

    if backend not in ("pandas", "polars", "pyarrow"):
        raise InputError('The backend is "pandas", "polars" or "pyarrow".', "backend")
    rows, together = _figure_rows(report.summary, {}), figures_by_group(report)
    if together is None:
        for name, group in passing_groups(report).items():
            rows += _figure_rows(group.summary, {"group": name})
    columns = _columns(rows)
    if together is not None:
        _append_groups(columns, list(report.groups), together)
    for name in _NUMBERS:
        columns[name] = [None if number is None else float(number) for number in columns[name]]
    columns = _without_empty_places(columns)
    schema = {name: nw.Float64() if name in _NUMBERS else nw.String() for name in columns}
    maker: Any = backend
    return nw.from_dict(columns, schema, backend=maker).to_native()


def _columns(rows: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    return {name: [row.get(name) for row in rows] for name in COLUMNS}


def _without_empty_places(columns: Mapping[str, list[Any]]) -> dict[str, list[Any]]:
    empty = [name for name in _PLACES if columns[name].count(None) == len(columns[name])]
    return {name: column for name, column in columns.items() if name not in empty}


def _figure_rows(summary: Summary, where: Mapping[str, str]) -> list[dict[str, Any]]:
    keys = {**details_of(summary), "metrics": figures_of(summary)}
    if "plan" in keys:
        # A plan's answer is its numbers of cases, which are not metrics.
        rows = _records({"total": summary.total, **keys}, where)
        return [row for row in rows if "low" in row or row.get("value")]
    return [row for row in _records(keys, where) if "low" in row]


def _append_groups(
    columns: Mapping[str, list[Any]], groups: Sequence[str], figures: Mapping[str, FigureColumns]
) -> None:
    """Adds a row for each metric of each group."""
    for name in ("part", "class"):
        columns[name].extend([None] * len(groups) * len(figures))
    columns["group"].extend(group for group in groups for _ in figures)
    columns["metric"].extend(list(figures) * len(groups))

    def by_group(key: str) -> Iterator[Any]:
        return chain.from_iterable(zip(*(figure[key] for figure in figures.values()), strict=True))

    for name in (*_NUMBERS, "fraction"):
        columns[name].extend(by_group(name))
    columns["note"].extend(map(_note, by_group("undefined"), by_group("withheld")))


def _records(report: Mapping[str, Any], where: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    """Every key of the JSON, by its shape, so that no format says less than another."""
    for key, value in report.items():
        if key in _SPLITS:
            for name, inner in value.items():
                yield from _records(inner, {**where, _SPLITS[key]: name})
        elif key in _LISTS:
            yield from ({**where, **row} for row in _LISTS[key](value))
        elif key == "metrics":
            for name, figure in value.items():
                note = _note(figure["undefined"], figure.get("withheld"))
                yield {**figure, **where, "metric": name, "note": note}
        elif isinstance(value, Mapping) and "metrics" in value:
            yield from _records(value, {**where, "part": key})
        elif isinstance(value, Mapping):
            prefix = "" if key in _SELF_NAMING else f"{key}_"
            yield from _records({prefix + name: each for name, each in value.items()}, where)
        elif key not in _JSON_ONLY:
            yield {**where, "metric": key, **_plain(key, value)}


def _plain(key: str, value: Any) -> dict[str, Any]:
    if value is None or type(value) in (int, float) or value in ("inf", "-inf"):
        return {"value": value}
    if isinstance(value, list):
        return {"note": ("; " if key == "steps" else " ").join(map(str, value))}
    return {"note": str(value)}


def _findings(findings: Iterable[Mapping[str, str]]) -> Iterator[dict[str, Any]]:
    return ({"metric": each["code"], "note": each["message"]} for each in findings)


def _gates(gates: Iterable[Mapping[str, Any]]) -> Iterator[dict[str, Any]]:
    for gate in gates:
        yield {"metric": "gate", "value": int(gate["passed"]), "note": f"{gate['gate']}: {gate['detail']}"}


def _tables(tables: Iterable[Sequence[int]]) -> Iterator[dict[str, Any]]:
    for place, table in enumerate(tables, 1):
        yield from _records(dict(zip(Cells._fields, table, strict=True)), {"part": f"table {place}"})


def _files(receipts: Iterable[Mapping[str, Any]]) -> Iterator[dict[str, Any]]:
    for receipt in receipts:
        yield {"metric": "read", "value": receipt["rows"], "note": receipt["file"]}
        for skipped in receipt["skipped"]:
            yield {"metric": "skipped", "value": skipped["line"], "note": skipped["why"]}


def _ranking(ranking: Iterable[Mapping[str, Any]]) -> Iterator[dict[str, Any]]:
    for each in ranking:
        figure = {name: each[name] for name in _NUMBERS}
        yield {"part": each["name"], "metric": "ranking", **figure, "note": each["verdict"]}
        yield {"part": each["name"], "metric": "p", "value": each["p"]}


_LISTS: Mapping[str, Callable[[Any], Iterator[dict[str, Any]]]] = {
    "findings": _findings,
    "gates": _gates,
    "tables": _tables,
    "ranking": _ranking,
    "read": _files,
}


def _note(undefined: str | None, withheld: str | None) -> str | None:
    """Why a figure lacks its value or its interval."""
    return f"no interval: {withheld}" if withheld else undefined


def _inert(column: str, text: str | None) -> str | None:
    if text and (text.lstrip()[:1] in "=+-@" or (column == "fraction" and "/" in text)):
        text = f"'{text}"
    return text and printable(text)
