"""Summed readings as the evidence for a report."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from fourfold.data.receipt import Receipt
from fourfold.data.roles import BY, Content, Role, holding
from fourfold.data.spelling import spelt
from fourfold.errors import BatchQuestion, InputError
from fourfold.lazy import Lazy
from fourfold.options import Options
from fourfold.reports.evidence import Evidence
from fourfold.summaries.measurement import Series
from fourfold.tables.readings import Readings, ReadingsByLabels, added


@dataclass(frozen=True, eq=False)
class Measured(Evidence):
    """The labels of `parts` are those of the `roles`, in order. Only a group may be without readings."""

    parts: ReadingsByLabels
    roles: tuple[Role, ...] = ()
    is_group: bool = False

    @staticmethod
    def of(
        parts: ReadingsByLabels, read: Iterable[Role], options: Options, receipts: Sequence[Receipt]
    ) -> Measured:
        roles, excluded = tuple(sorted(holding(Content.LABELS, read))), None
        if options.where:
            import numpy as np

            from fourfold.data.selecting import select

            rows = np.array([each.rows for each in parts.values()], np.int64)
            kept, excluded = select(_columns(parts, roles), rows, options)
            parts = {labels: parts[labels] for labels, is_kept in zip(parts, kept, strict=True) if is_kept}
        return Measured(options.for_report(), parts, roles, receipts=tuple(receipts), excluded=excluded)

    @cached_property
    def summary(self) -> Series:
        parts = list(self.parts.values())
        readings = parts[0] if len(parts) == 1 else Readings.total(parts)
        if not readings.n and not self.is_group:
            message = "No row has both a reading and a true value, so there is nothing to measure."
            raise BatchQuestion(self._emptiness(message), "measured")
        return Series(self.options, readings, is_from_rows=bool(self.receipts) or self.is_group)

    @cached_property
    def groups(self) -> Mapping[str, Evidence]:
        if BY not in self.roles:
            return {}
        from fourfold.data.groups import Groups

        columns = _columns(self.parts, self.roles)
        groups = Groups.of([columns[role] for role in BY.among(columns)], self.options.labels)
        parts = zip(groups.codes.tolist(), self.parts.values(), strict=True)
        by_place = added({place: readings} for place, readings in parts)
        by_name = {name: by_place[place] for place, name in enumerate(groups.names)}
        return Lazy(by_name, lambda readings: Measured(self.options, {(): readings}, is_group=True), spelt)

    def __add__(self, other: Evidence) -> Self:
        if not isinstance(other, Measured):
            return NotImplemented
        if self.roles != other.roles:
            raise InputError(
                "These batches were given different options for groups. Give each the same ones."
            )
        return self._joined(other, parts=added([self.parts, other.parts]))


def _columns(parts: ReadingsByLabels, roles: Sequence[Role]) -> dict[Role, Any]:
    from fourfold.data.coded import encode

    return {role: encode([labels[place] for labels in parts]) for place, role in enumerate(roles)}
