"""The rows of several models, as the evidence for a comparison."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Self

from fourfold.data.tally import end_to_end
from fourfold.errors import InputError
from fourfold.lazy import fields_of
from fourfold.reports.evidence import Evidence
from fourfold.reports.rows import Rows
from fourfold.words import quoted


@dataclass(frozen=True, eq=False)
class ModelRows(Rows):
    """Models add up by their places. Their `names` may differ, as those of each batch's files do."""

    names: tuple[str, ...] = ()

    @staticmethod
    def naming(rows: Rows, names: tuple[str, ...]) -> ModelRows:
        return ModelRows(**fields_of(rows), names=names)

    def __add__(self, other: Evidence) -> Self:
        if not isinstance(other, ModelRows):
            return NotImplemented
        for name, other_name in zip(self.names, other.names, strict=False):
            if name != other_name and name in other.names:
                raise InputError(
                    f"These batches have {quoted(name)} at different places. Give the models in one order."
                )
        if len(self.names) == 2 or self.tally.layout != other.tally.layout:
            return super().__add__(other)
        return self._joined(other, tally=end_to_end([self.tally, other.tally]))
