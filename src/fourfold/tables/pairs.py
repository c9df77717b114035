"""The table of two models on the same cases."""

from typing import NamedTuple

from fourfold.formula.tree import Values
from fourfold.numbers.exact import Amount


class Pairs(NamedTuple):
    """How many cases both, one or neither got right."""

    both_right: Amount
    only_a: Amount
    only_b: Amount
    both_wrong: Amount

    @property
    def values(self) -> Values:
        return {**self._asdict(), "total": sum(self)}
