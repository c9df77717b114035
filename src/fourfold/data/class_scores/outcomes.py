"""Reading a folded tally: which entries can be scored, and what their cases came to."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fourfold.data.class_scores.folding import columns_in, judged_blocks, own_places
from fourfold.data.class_scores.judging import BIN, IN_TOP, OWN, STATE, State
from fourfold.data.class_scores.matching import Matching
from fourfold.data.class_scores.naming import may_start_at_one
from fourfold.data.clusters import members_of
from fourfold.data.coded import Array, recoded
from fourfold.data.labels import NO_LABEL
from fourfold.data.roles import ACTUAL, PREDICTED, Role
from fourfold.data.sums import CASES, WEIGHTS, sizes_in
from fourfold.data.tally import Tally
from fourfold.errors import BatchQuestion, InputError, option
from fourfold.inference.clustering import Members
from fourfold.metrics.probabilities import BINS
from fourfold.options import Options
from fourfold.tables.forecasts import Entries, Means, brier_scale
from fourfold.words import counted, joined, listed

_MOST_SHOWN = 6
_CLEAR_LEAD = 5
_FAULTS = {
    State.OUT_OF_RANGE: (
        "a value outside 0 to 1",
        "Give other scores as `--score`. "
        "For probabilities, divide percentages by 100, or take the softmax of logits.",
    ),
    State.NOT_ONE: (
        "probabilities that do not sum to 1",
        "Give one column for every class, and no other. "
        "If they are not probabilities, give them as `--score`.",
    ),
    State.INCOMPLETE: (
        "a missing or NaN value in some columns but not in all",
        "Fill them in, or add `--missing drop` to leave those rows out, "
        "or `--missing wrong` to count them wrong.",
    ),
}


@dataclass(frozen=True, eq=False)
class Outcomes:
    """The entries of a folded `tally`."""

    tally: Tally
    matching: Matching
    options: Options

    @cached_property
    def own(self) -> Array:
        return self._values(OWN)

    @cached_property
    def said(self) -> Array:
        """The place of the predicted column, or `NO_LABEL`."""
        return np.where(self._values(STATE) >= State.INCOMPLETE, NO_LABEL, self._values(PREDICTED))

    def scored(self) -> tuple[Entries, dict[str, Array], Members | None]:
        """The entries that are scored, their sizes and clusters. One with no answer is sure, and wrong."""
        kept = self.own != NO_LABEL
        if self.options.missing != "wrong":
            kept &= self.said != NO_LABEL
        own, said, size = self.own[kept], self.said[kept], self.matching.size
        is_silent = said == NO_LABEL
        came_true = own == (1 if size == 2 else said)
        sums = {name: each[kept] for name, each in self.tally.sums.items()}
        entries = Entries(
            classes=size,
            own=own,
            in_top=(self._values(IN_TOP)[kept] == 1) & ~is_silent,
            bin=np.where(is_silent, ~came_true * (BINS - 1), self._values(BIN)[kept]),
            came_true=came_true,
            is_ruled_out=is_silent | (self._values(STATE)[kept] == State.RULED_OUT),
            means=self._means(sums, is_silent, came_true) if self.matching.given.are_probabilities else None,
        )
        members = members_of(self.tally)
        return entries, sizes_in(sums), members and members.take(kept)

    def refuse_faults(self, rows: Tally) -> None:
        """`rows` is the tally that was folded. If it has its scores, a message shows some."""
        if not np.array_equal(self.own, own_places(self.tally, self.matching)):
            raise InputError(
                "Later rows changed which class each column stands for. Name them in order with `--classes`.",
                "classes",
            )
        for state, (fault, advice) in _FAULTS.items():
            cases = int(self.tally.cases[(self._values(STATE) == state) & (self.own != NO_LABEL)].sum())
            if cases and not (state is State.INCOMPLETE and self.options.missing):
                field, example = self.matching.given.field, self._example(rows, state) if rows.scores else ""
                found = f"{counted(cases, 'row has', 'rows have')} {fault}{example}"
                raise InputError(f"{option(field)}: {found}. {advice}", field)
        is_named = self.matching.given.names not in ((), self.matching.classes) or self.options.classes
        if not is_named and not self.matching.scheme.two_class:
            self._refuse_count_from_one()
            self._refuse_text_order()

    def _refuse_count_from_one(self) -> None:
        size, own = self.matching.size, self.own
        labels = {self.matching.classes[place] for place in np.unique(own[own != NO_LABEL]).tolist()}
        if may_start_at_one(size, labels, self.options.ignore):
            right, right_from_one = (
                self.tally.cases[(own > 0) & (self.said == own - step)].sum() for step in (0, 1)
            )
            if right_from_one > right:
                raise BatchQuestion(
                    f"No label is 0, and the columns seem to be for 1 to {size:,}. "
                    "Name each column's class, in order, with `--classes`.",
                    "classes",
                )

    def _refuse_text_order(self) -> None:
        """A model that learnt numbers as text has the column of "10" before that of "2"."""
        classes = self.matching.classes
        if self.matching.given.names or not any(
            isinstance(label, str) for label in self.tally.keys[ACTUAL].labels
        ):
            return
        place_as_text = np.argsort(np.argsort(classes))
        has_moved = (self.own != NO_LABEL) & (place_as_text[self.own] != self.own)
        right = self.tally.cases[has_moved & (self.said == self.own)].sum()
        right_as_text = self.tally.cases[has_moved & (self.said == place_as_text[self.own])].sum()
        if right_as_text >= 2 * right + _CLEAR_LEAD:
            raise InputError(
                f"The columns seem to be in the order of the labels as text: {listed(sorted(classes))}. "
                "Name each column's class, in order, with `--classes`.",
                "classes",
            )

    def _example(self, rows: Tally, state: State) -> str:
        blocks = judged_blocks(rows, self.matching, self.options)
        is_faulty = np.concatenate([(each[STATE] == state) & (each[OWN] != NO_LABEL) for _, each in blocks])
        row = is_faulty.argmax()
        values = [float(each[row]) for each in columns_in(rows)]
        if state is State.OUT_OF_RANGE:
            return f", such as {max(values, key=lambda value: abs(value - 0.5)):g}"
        if state is State.NOT_ONE:
            return f": one sums to {sum(values):.6g}"
        return f", such as {joined(f'{each:g}' for each in values)}" if len(values) <= _MOST_SHOWN else ""

    def _means(self, sums: dict[str, Array], is_silent: Array, came_true: Array) -> Means:
        amounts = sums.get(WEIGHTS, sums[CASES])
        error = 2 * brier_scale(self.matching.size)
        worst: list[Array | float] = [~came_true, 0, error, error * error, 0, 0]  # In the order of `Means`.
        means = [sums[name] / np.where(amounts > 0, amounts, 1) for name in Means._fields]
        return Means(*(np.where(is_silent, *pair) for pair in zip(worst, means, strict=True)))

    def _values(self, role: Role) -> Array:
        """The whole numbers in a key, or 0s if there was no need of it."""
        if role not in self.tally.keys:
            return np.zeros(len(self.tally), np.intp)
        key = self.tally.keys[role]
        return recoded(key, [int(label) for label in key.labels])
