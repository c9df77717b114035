"""Finding where a rising function crosses zero."""

import math
from collections.abc import Callable


def crossing(rising: Callable[[float], float], start: float, step: float) -> float:
    """The root near `start`. Doubling steps bracket it, and the Illinois method closes in."""
    tolerance = step * 1e-13
    a, at_a = start, rising(start)
    step = -step if at_a > 0 else step
    b, at_b = a + step, rising(a + step)
    while at_a * at_b > 0:
        step *= 2
        a, at_a, b, at_b = b, at_b, b + step, rising(b + step)
    width = abs(b - a)
    for turn in range(1, 400):
        if not at_b or abs(b - a) <= max(tolerance, 4 * math.ulp(b)):
            break
        guess = b - at_b * (b - a) / (at_b - at_a)
        if not turn % 4:
            # At a kink the secant crawls, so halve the bracket if it has not halved by itself.
            guess, width = (a + b) / 2 if abs(b - a) > width / 2 else guess, abs(b - a)
        at_guess = rising(guess)
        if abs(at_guess) < 1e-13:
            return guess
        a, at_a = (b, at_b) if at_guess * at_b < 0 else (a, at_a / 2)
        b, at_b = guess, at_guess
    return b


def expit(logit: float) -> float:
    if logit < 0:
        return math.exp(logit) / (1 + math.exp(logit))
    return 1 / (1 + math.exp(-logit))
