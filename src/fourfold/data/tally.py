"""The table that rows are boiled down to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from fourfold.data.coded import Array, Coded, compacted, joined
from fourfold.data.precision import widened
from fourfold.data.roles import CLUSTER, Role
from fourfold.data.sums import CASES


@dataclass(frozen=True)
class Tally:
    """Entries of raw labels, by role, each with its `sums`: its cases, and any weights and their squares.

    `scores` cannot be summed, so with them each row is an entry. It then has no sums if it is one plain case.
    """

    keys: Mapping[Role, Coded]
    sums: Mapping[str, Array]
    scores: Mapping[Role, Array] = field(default_factory=dict)
    is_sorted: bool = False
    """Whether the entries are in order of their one score."""

    def __len__(self) -> int:
        return len(next(iter(self.keys.values())).codes)

    @property
    def cases(self) -> Array:
        return self.sums[CASES] if self.sums else np.broadcast_to(np.int64(1), len(self))

    @property
    def layout(self) -> set[Role | str]:
        """What two tallies must share to be added."""
        return {CASES, CLUSTER, *self.keys, *self.sums, *self.scores}

    def take(self, entries: Array) -> Tally:
        """Some entries, by mask or by place, with only the labels that they hold."""
        return Tally(
            {role: compacted(Coded(each.labels, each.codes[entries])) for role, each in self.keys.items()},
            {name: each[entries] for name, each in self.sums.items()},
            {role: each[entries] for role, each in self.scores.items()},
        )


def end_to_end(tallies: Sequence[Tally]) -> Tally:
    """Every entry of each in turn. It is a copy, so a report does not change when a caller's arrays do."""
    first = tallies[0]
    roles = dict.fromkeys(role for each in tallies for role in each.keys)
    keys = {
        role: joined([each.keys.get(role) or _unlabelled(len(each)) for each in tallies]) for role in roles
    }
    sums = {
        name: np.concatenate([each.sums[name] for each in tallies]) for name in first.sums if name != CASES
    }
    if any(each.sums for each in tallies):
        sums = {CASES: np.concatenate([each.cases for each in tallies]), **sums}
    scores = {role: _joined_scores([each.scores[role] for each in tallies]) for role in first.scores}
    return Tally(keys, sums, scores)


def _unlabelled(entries: int) -> Coded:
    """One batch may show no clusters where another does."""
    return Coded([None], np.zeros(entries, np.uint8))


def _joined_scores(parts: Sequence[Array]) -> Array:
    if len({each.dtype for each in parts}) > 1:
        parts = [widened(each) for each in parts]
    return np.concatenate(parts)
