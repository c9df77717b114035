"""Findings on a table with no positive class."""

from collections.abc import Iterator, Mapping
from functools import cache

import numpy as np

from fourfold.findings.accuracy import Overview, about_accuracy
from fourfold.findings.classes import ClassCount, Voice, share
from fourfold.findings.enough import SEE_PLAN
from fourfold.findings.finding import FEW, Finding, is_significant
from fourfold.findings.two_class import about_chance, weak_predictive_value
from fourfold.inference.tails import binomial_tail
from fourfold.numbers.exact import Amount
from fourfold.tables.classes import ClassTable
from fourfold.words import counted, joined, listed

MOST_TOLD = 3
"""How many classes a sentence tells of."""


def class_counts(table: ClassTable, squares: ClassTable | None = None) -> list[ClassCount]:
    """The classes that occur. `squares` is the same table in squared weights, if it has weights."""
    places = np.flatnonzero(table.margins[1])
    names = [table.names[place] for place in places.tolist()]
    columns = table.margins[:, places].tolist()
    if squares:
        columns.append(squares.margins[1, places].tolist())
    return [ClassCount(*fields) for fields in zip(names, *columns, strict=True)]


def about_many_classes(
    table: ClassTable, squares: ClassTable | None, balanced: Amount, voice: Voice, chance: Mapping[str, float]
) -> Iterator[Finding]:
    """`chance` has the tests against chance, if there are two classes and the tests hold."""
    classes = class_counts(table, squares)
    names = [*table.names, None]
    answered = [names[place] for place in np.flatnonzero(table.margins[2]).tolist()]
    overview = Overview(classes, answered, share(balanced, 1), voice)
    weakness = _weak_class(overview) if len(classes) > 2 else weak_predictive_value(classes, voice)
    yield from about_accuracy(overview, weakness)
    yield from about_chance(chance, overview)


def few_cases(cases: ClassTable) -> Iterator[Finding]:
    sizes = cases.margins[1]
    scarce = [cases.names[place] for place in np.flatnonzero((sizes > 0) & (sizes < FEW)).tolist()]
    if scarce:
        yield Finding(
            "few_cases",
            f"{counted(len(scarce), 'class has', 'classes have')} fewer than {FEW} cases "
            f"({listed(scarce, MOST_TOLD)}), so {'its' if len(scarce) == 1 else 'their'} figures are rough. "
            f"{SEE_PLAN}",
        )


def unknown_prediction(cases: ClassTable, declared: int, voice: Voice) -> Iterator[Finding]:
    """The first `declared` classes were named by the user, so they are known."""
    _, support, said = cases.margins[:, :-1]
    places = [place for place in np.flatnonzero((said > 0) & (support == 0)).tolist() if place >= declared]
    if not places:
        return
    noun, absence, fate = "prediction", "never occurs as actual", "wrong"
    if voice.comparator:
        noun, absence, fate = "result", "the comparator never gives", "a disagreement"
    yield Finding(
        "unknown_prediction",
        f"{counted(int(said[places].sum()), f'{noun} names', f'{noun}s name')} "
        f"a label that {absence}: {listed(cases.names[place] for place in places)}. "
        f"Each counts as {fate}. Check the spelling.",
    )


def _weak_class(overview: Overview) -> Finding | None:
    """Classes with at most half the accuracy, and more misses than the overall error rate would give."""

    @cache
    def is_beyond_chance(found: int, missed: int) -> bool:
        p = binomial_tail(missed, found + missed, 1 - overview.accuracy)
        return is_significant(p, len(overview.classes))

    half = overview.accuracy / 2
    weak = [each for each in overview.classes if each.recall <= half and is_beyond_chance(*each.trials)]
    if not weak:
        return None
    weak.sort(key=lambda each: (each.recall, -each.cases))
    told, others = weak[:MOST_TOLD], weak[MOST_TOLD:]
    subject = "One class fares" if len(weak) == 1 else f"{len(weak):,} classes fare"
    message = (
        f"{subject} far worse than {overview.word} suggests: {joined(map(overview.voice.missed, told))}."
    )
    if others:
        rest = "The other is" if len(others) == 1 else "The others are"
        message += f" {rest} {listed(each.name for each in others)}."
    return Finding("weak_class", message)
