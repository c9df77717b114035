"""Pairing the rows of several sources, by id or by order."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from fourfold.data.amounts import as_counts
from fourfold.data.coded import Array, Coded, encode_role, joined, length, sizes_of
from fourfold.data.counting import count_rows
from fourfold.data.labels import Rules, reconcile
from fourfold.data.precision import widened
from fourfold.data.receipt import BLANK, Receipt
from fourfold.data.roles import ACTUAL, COUNT, ID, MEASURED, WEIGHT, Content, Role
from fourfold.data.sources import Source
from fourfold.errors import BatchQuestion, Choice, InputError
from fourfold.options import Options
from fourfold.spelling import spelt
from fourfold.words import counted, listed, quoted

_NO_NAME = "''"
_BY_ORDER = Choice("Pair the rows by their order", {"id": "none"})


class Side(NamedTuple):
    """One source, held whole. Messages call it `name`, and `ids` are its columns that may pair rows."""

    name: str
    columns: Mapping[Role, Any]
    ids: Mapping[Role, list[str]]
    receipts: Sequence[Receipt]

    @property
    def rows(self) -> int:
        return length(next(iter(self.columns.values())))


def loaded(source: Source, name: str) -> Side:
    ids: dict[Role, list[str]] = {}
    parts: dict[Role, list[Any]] = {}
    for batch in source.batches():
        for role, values in batch.items():
            if role.content is Content.IDS:
                ids.setdefault(role, []).extend(map(spelt, _as_list(values)))
            elif role.content is Content.NUMBERS:
                parts.setdefault(role, []).append(values)
            else:
                is_count = role.content is Content.COUNTS
                parts.setdefault(role, []).append(
                    as_counts(values) if is_count else encode_role(role, values)
                )
    return Side(name, {role: _end_to_end(each) for role, each in parts.items()}, ids, source.receipts)


def by_id(first: Side, other: Side, options: Options, *, allows_gaps: bool) -> Side:
    """Both sides' columns, row for row. With `allows_gaps`, `--missing` lets an id be on one side alone."""
    ids, other_ids = first.ids[ID], other.ids[ID]
    _refuse_unfit_ids(first, may_repeat=MEASURED in first.columns)
    _refuse_unfit_ids(other, may_repeat=False)
    places = dict(zip(other_ids, range(len(other_ids)), strict=True))
    order = np.fromiter(map(places.get, ids, repeat(-1)), np.intp, len(ids))
    unmatched = np.flatnonzero(np.bincount(order[order >= 0], minlength=len(other_ids)) == 0)
    allows_gaps = allows_gaps and not {COUNT, WEIGHT} & {*first.columns, *other.columns}
    if not allows_gaps or options.missing is None:
        _refuse_alone([ids[row] for row in np.flatnonzero(order < 0)], first, other, allows_gaps)
        _refuse_alone([other_ids[row] for row in unmatched], other, first, allows_gaps)
    if len(unmatched):
        own_order = np.concatenate([np.arange(len(ids)), np.full(len(unmatched), -1)])
        first = _taken(first, own_order)._replace(ids={ID: [*ids, *(other_ids[row] for row in unmatched)]})
    return _beside(first, _taken(other, np.concatenate([order, unmatched])), options)


def by_order(first: Side, other: Side, options: Options) -> Side:
    """Both sides' columns, unless one that they share shows their rows to be in different orders."""
    for role in first.ids.keys() & other.ids.keys():
        if _is_reordered(first.ids[role], other.ids[role]):
            _ask_for_id(first, other, first.receipts[0].columns[role])
    gaps = [_gaps(side) for side in (first, other)]
    if all(gaps) and gaps[0] != gaps[1]:
        raise InputError(
            f"There are blank lines at different places in {first.name} and {other.name}, so their rows "
            "may not pair by order. Write NA for each missing value, and remove any other blank line."
        )
    if first.rows != other.rows:
        raise InputError(
            f"There are {counted(first.rows, 'row')} in {first.name} and {other.rows:,} in {other.name}, "
            "so they cannot pair by order. "
            "Give each the same cases, or name a column that both have with `--id`.",
            "id",
        )
    return _beside(first, other, options)


def _beside(first: Side, other: Side, options: Options) -> Side:
    if ACTUAL in first.columns and ACTUAL in other.columns:
        _refuse_disagreement(first, other.columns[ACTUAL], Rules.of(options))
    return first._replace(
        columns={**other.columns, **first.columns}, receipts=[*first.receipts, *other.receipts]
    )


def _as_list(values: Any) -> Any:
    if hasattr(values, "tolist"):
        return values.tolist()
    return values.to_pylist() if hasattr(values, "to_pylist") else values


def _end_to_end(parts: Sequence[Any]) -> Any:
    if isinstance(parts[0], Coded):
        return joined(parts)
    is_mixed = len({each.dtype for each in parts}) > 1
    return np.concatenate(list(map(widened, parts)) if is_mixed else parts)


def _taken(side: Side, order: Array) -> Side:
    """Its rows in that order, where -1 is a row of gaps."""
    has_gaps = bool((order < 0).any())
    columns = {}
    for role, values in side.columns.items():
        if not has_gaps:
            is_coded = isinstance(values, Coded)
            columns[role] = Coded(values.labels, values.codes[order]) if is_coded else values[order]
        elif isinstance(values, Coded):
            columns[role] = Coded([*values.labels, None], np.append(values.codes, len(values.labels))[order])
        else:
            columns[role] = np.insert(values, len(values), np.nan, axis=0)[order]
    return side._replace(columns=columns)


def _gaps(side: Side) -> list[int]:
    """How many rows come before each blank line that lies among them."""
    receipt = side.receipts[0]
    start = receipt.header_line or 0
    skipped = [each for each in receipt.skipped if each.line > start]
    rows_before = (each.line - start - place for place, each in enumerate(skipped, 1) if each.why == BLANK)
    return [rows for rows in rows_before if 0 < rows < side.rows]


def _is_reordered(ids: Sequence[str], others: Sequence[str]) -> bool:
    """Whether both are unique and mostly the same, but not row for row."""
    own, theirs = set(ids), set(others)
    is_unique = len(own) == len(ids) and len(theirs) == len(others)
    return is_unique and ids != others and 2 * len(own & theirs) > min(len(own), len(theirs))


def _ask_for_id(first: Side, other: Side, column: str) -> None:
    raise InputError(
        f"The column {quoted(column)} names the rows of both {first.name} and {other.name}, "
        f"but not row for row. To pair the rows by it, give `--id {column or _NO_NAME}`. "
        "To pair them by order, give `--id none`.",
        "id",
        [Choice(f"Pair the rows by {quoted(column)}", {"id": column}), _BY_ORDER],
    )


def _refuse_unfit_ids(side: Side, may_repeat: bool) -> None:
    ids = side.ids[ID]
    distinct = set(ids)
    if "" in distinct:
        rows = counted(ids.count(""), "row has", "rows have")
        raise InputError(f"In {side.name}, {rows} no id. Give every row one.", "id")
    if len(distinct) < len(ids) and not may_repeat:
        repeated = [each for each, times in Counter(ids).items() if times > 1]
        raise InputError(
            f"In {side.name}, {counted(len(repeated), 'id stands', 'ids stand')} more than once: "
            f"{listed(repeated, 5)}. Keep one row for each id or, if the rows are in one order, "
            "give `--id none`.",
            "id",
        )


def _refuse_alone(ids: Sequence[str], side: Side, lacking: Side, allows_gaps: bool) -> None:
    if not ids:
        return
    found = f"{counted(len(ids), 'id is', 'ids are')} only in {side.name}: {listed(ids, 5)}."
    found += f" There is no such row in {lacking.name}."
    if not allows_gaps:
        raise InputError(f"{found} Give both files the same cases.", "id")
    choices = [Choice("Leave those cases out", {"missing": "drop"})]
    raise InputError(f"{found} To leave those cases out, give `--missing drop`.", "missing", choices)


def _refuse_disagreement(side: Side, second: Coded, rules: Rules) -> None:
    first = side.columns[ACTUAL]
    counts = count_rows({ACTUAL: first, ACTUAL.at(1): second})
    own, theirs = ([spelt(each.labels[code]) for code in each.codes] for each in counts.keys.values())
    if own == theirs:
        return
    try:
        classes: Sequence[Sequence[Any]] = reconcile(
            [first.labels, second.labels], Rules(labels=rules.labels), sizes_of(first)
        ).columns
    except BatchQuestion:
        classes = [list(map(spelt, each.labels)) for each in (first, second)]
    rows: Array = np.flatnonzero(np.array(classes[0])[first.codes] != np.array(classes[1])[second.codes])
    if len(rows):
        examples = "; ".join(
            f"{_case(side, row)} is "
            f"{' and '.join(quoted(spelt(each.labels[each.codes[row]])) for each in (first, second))}"
            for row in rows[:3]
        )
        raise InputError(
            f"The files disagree on the actual label of {counted(len(rows), 'case')}: {examples}. "
            "Mend one of them.",
            "actual",
        )


def _case(side: Side, row: int) -> str:
    return f"id {quoted(side.ids[ID][row])}" if ID in side.ids else f"case {row + 1:,}"
