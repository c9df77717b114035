"""Pairing the rows of two sources by id."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any

import numpy as np

from fourfold.data.amounts import as_counts
from fourfold.data.coded import Array, Coded, encode, joined, sizes_of
from fourfold.data.columns import ColumnQuestion, Wanted
from fourfold.data.counting import count_rows
from fourfold.data.labels import Rules, reconcile
from fourfold.data.roles import ACTUAL, ID, PREDICTED, Content, Role
from fourfold.data.sources import Arrays, Source
from fourfold.data.spelling import spelt
from fourfold.errors import BatchQuestion, InputError
from fourfold.words import counted, listed, quoted


def paired(
    first: Source, open_second: Callable[[Wanted], Source], actual: str | None, rules: Rules
) -> Source:
    """The first source's columns, with the second's predictions for the same ids as model B's."""
    ids, a = _load(first, "first")
    try:
        other_ids, b = _load(open_second({ACTUAL: actual}), "second")
    except ColumnQuestion as question:
        if question.field != "actual" or question.torn:
            raise
        other_ids, b = _load(open_second({}), "second")  # It need not repeat the actual labels.
    places = dict(zip(other_ids, range(len(other_ids)), strict=True))
    order = np.fromiter(map(places.pop, ids, repeat(-1)), np.intp, len(ids))
    for lonely, side in (
        ([ids[row] for row in np.flatnonzero(order < 0)], "first"),
        (list(places), "second"),
    ):
        if lonely:
            message = (
                f"{counted(len(lonely), 'id is', 'ids are')} only in the {side} file: {listed(lonely, 5)}."
            )
            raise InputError(f"{message} Both models must be scored on the same cases.", "id")
    b = {role: Coded(values.labels, values.codes[order]) for role, values in b.items()}
    if ACTUAL in b:
        _refuse_disagreement(ids, a[ACTUAL], b[ACTUAL], rules)
    source = Arrays({**a, PREDICTED.at(1): b[PREDICTED]})
    source.receipts = first.receipts
    return source


def _load(source: Source, side: str) -> tuple[list[str], dict[Role, Any]]:
    ids: list[str] = []
    parts: dict[Role, list[Any]] = {}
    for batch in source.batches():
        for role, values in batch.items():
            if role == ID:
                ids += map(spelt, values.tolist() if hasattr(values, "tolist") else _as_list(values))
            elif role.content is Content.NUMBERS:
                parts.setdefault(role, []).append(values)
            else:
                read = as_counts if role.content is Content.COUNTS else encode
                parts.setdefault(role, []).append(read(values))
    distinct = set(ids)
    if "" in distinct:
        raise InputError(
            f"In the {side} file, {counted(ids.count(''), 'row has', 'rows have')} no id. "
            "Give every row one.",
            "id",
        )
    if len(distinct) < len(ids):
        repeated = [each for each, times in Counter(ids).items() if times > 1]
        message = (
            f"In the {side} file, {counted(len(repeated), 'id stands', 'ids stand')} more than once: "
            f"{listed(repeated, 5)}."
        )
        raise InputError(f"{message} Keep one row for each id.", "id")
    return ids, {
        role: joined(each) if isinstance(each[0], Coded) else np.concatenate(each)
        for role, each in parts.items()
    }


def _as_list(values: Any) -> Any:
    return values.to_pylist() if hasattr(values, "to_pylist") else values


def _refuse_disagreement(ids: Sequence[str], first: Coded, second: Coded, rules: Rules) -> None:
    counts = count_rows({ACTUAL: first, ACTUAL.at(1): second})
    if all(
        spelt(a.labels[i]) == spelt(b.labels[j])
        for a, b in [counts.keys.values()]
        for i, j in zip(a.codes, b.codes, strict=True)
    ):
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
            f"id {quoted(ids[row])} is "
            f"{' and '.join(quoted(spelt(each.labels[each.codes[row]])) for each in (first, second))}"
            for row in rows[:3]
        )
        raise InputError(
            f"The files disagree on the actual label of {counted(len(rows), 'case')}: {examples}. "
            "Mend one of them.",
            "actual",
        )
