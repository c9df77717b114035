"""How far off a reading may be."""

from fractions import Fraction
from typing import NamedTuple


class Tolerance(NamedTuple):
    """An amount, or a share of the true value. Its ends are included."""

    size: Fraction
    relative: bool

    def around(self, true: Fraction) -> Fraction:
        return self.size * abs(true) if self.relative else self.size
