"""Numbers narrower or wider than a 64-bit float, which is what readings and scores are held in.

A narrow float stands for the short decimal that it prints as, so that a 16-bit 0.7 meets a threshold of 0.7.
"""

from decimal import Decimal
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.errors import InputError, option

LARGEST_EXACT = 2**53
"""Past this, a float cannot hold every whole number."""


def widened(values: NDArray[Any]) -> NDArray[Any]:
    """16-bit and 32-bit floats as the decimals that they print as."""
    if values.dtype == np.float16:
        return np.asarray(_float16_decimals()[values.view(np.uint16)])
    if values.dtype != np.float32:
        return values
    wide = values.astype(float)
    with np.errstate(all="ignore"):
        short = to_seven_digits(wide, np)
        return np.where(short.astype(np.float32) == values, short, wide)


def to_seven_digits(values: Any, xp: Any) -> Any:
    """As many as a 32-bit float holds. `xp` supplies NumPy's functions, for arrays or for a frame."""
    scale = xp.power(10.0, 6 - xp.floor(xp.log10(xp.maximum(xp.abs(values), 1e-46))))
    return xp.rint(values * scale) / scale


def from_bfloat16(values: NDArray[np.float32]) -> NDArray[Any]:
    """The shortest decimals for bfloat16 values, which NumPy holds as the upper halves of 32-bit floats."""
    return np.asarray(_bfloat16_decimals()[values.view(np.uint32) >> 16])


def refuse_rounded(whole: int, field: str) -> None:
    if abs(whole) > LARGEST_EXACT and Decimal(repr(float(Decimal(whole)))) != whole:
        raise too_many_digits(field)


def too_many_digits(field: str) -> InputError:
    return InputError(
        f"{option(field)} holds a whole number past 2^53 (about 9 × 10^15), whose last digits would be lost. "
        "Subtract one constant from all the values, or round them to 15 digits.",
        field,
    )


@cache
def _float16_decimals() -> NDArray[Any]:
    return np.arange(2**16, dtype=np.uint16).view(np.float16).astype(str).astype(float)


@cache
def _bfloat16_decimals() -> NDArray[Any]:
    halves = np.arange(2**16, dtype=np.uint32)
    with np.errstate(all="ignore"):
        exact = (halves << 16).view(np.float32).astype(float)
        decimals = exact
        for digits in (4, 3, 2, 1):
            short = np.char.mod(f"%.{digits}g", exact).astype(float)
            bits = short.astype(np.float32).view(np.uint32)
            nearest_even = (bits + 0x7FFF + (bits >> 16 & 1)) >> 16
            decimals = np.where(nearest_even == halves, short, decimals)
        # A whole number may be a class, so 1024 must not become 1020.
        return np.where(exact == np.rint(exact), exact, decimals)
