"""What a report is made from. Reports add up by adding this, so a sum can lose nothing."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from fourfold.data.receipt import Receipt
from fourfold.errors import BatchQuestion
from fourfold.lazy import Caching, Lazy
from fourfold.options import Options
from fourfold.spelling import spelt
from fourfold.summaries.figure import FigureColumns
from fourfold.summaries.summary import Summary

if TYPE_CHECKING:
    from fourfold.data.selecting import Excluded

_MOST_KEPT = 1000
"""More groups than this cost more to keep, in memory and in the collector's time, than to make again."""


def lazy_groups(names: Sequence[str], make: Callable[[int], Evidence]) -> Mapping[str, Evidence]:
    """The evidence of each group, which is made from its place."""
    places = {name: place for place, name in enumerate(names)}
    return Lazy(places, make, spelt, keeps=len(names) <= _MOST_KEPT)


@dataclass(frozen=True, eq=False)
class Evidence(Caching):
    """`receipts` say what was read, and `excluded` what `where` and `ignore` left out, if they were given."""

    options: Options
    receipts: tuple[Receipt, ...] = field(default=(), kw_only=True)
    excluded: Excluded | None = field(default=None, kw_only=True)

    @cached_property
    def summary(self) -> Summary:
        """Labels are reconciled only now, since one batch may raise a question that more would settle."""
        raise NotImplementedError

    @cached_property
    def groups(self) -> Mapping[str, Evidence]:
        return {}

    def figures_by_group(self) -> Mapping[str, FigureColumns] | None:
        """Every figure of all the groups, if they can be worked together."""
        return None

    @property
    def actual_labels(self) -> Sequence[Any]:
        """As they stand in the rows."""
        return ()

    def __add__(self, other: Evidence) -> Self:
        raise NotImplementedError

    def _joined(self, other: Evidence, **fields: Any) -> Self:
        excluded = self.excluded or other.excluded
        if self.excluded and other.excluded:
            excluded = self.excluded.plus(other.excluded)
        return replace(self, receipts=self.receipts + other.receipts, excluded=excluded, **fields)

    def _refuse_unmatched(self) -> None:
        """A value of `where` that no row holds is likely a slip, which would leave rows out unseen."""
        if self.excluded and self.excluded.unmatched:
            raise BatchQuestion(f"`--where`: {next(iter(self.excluded.unmatched.values()))}", "where")


@dataclass(frozen=True, eq=False)
class Given(Evidence):
    """A summary with no rows behind it: typed figures, or one part of another report."""

    given: Summary

    @cached_property
    def summary(self) -> Summary:
        return self.given if self.given.options is self.options else replace(self.given, options=self.options)

    def __add__(self, other: Evidence) -> Self:
        if not isinstance(other, Given):
            return NotImplemented
        summary = self.given.__add__(other.given)
        return NotImplemented if summary is NotImplemented else replace(self, given=summary)
