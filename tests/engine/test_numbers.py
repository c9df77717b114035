from fractions import Fraction

import pytest

import fourfold as ff
from fourfold.numbers import typed
from fourfold.numbers.display import Unit, show


@pytest.mark.parametrize("text", ["0.9", "90%", "90 %", "9/10", "0,9", ".9", "9e-1", "９０％", 0.9])
def test_rates(text):
    assert typed.rate(text, "npv").value == Fraction(9, 10)


@pytest.mark.parametrize(
    ("text", "count"),
    [("1000", 1000), ("1,000", 1000), ("1,00,000", 10**5), ("1e3", 1000), ("45.0", 45), (1e15, 10**15)],
)
def test_counts(text, count):
    assert typed.count(text, "tp") == count


@pytest.mark.parametrize(
    ("text", "value"),
    [("-9,6", "-9.6"), ("−2", "-2"), (9.6, "9.6"), ("1,234.5", "1234.5"), ("1.234", "1.234")],
)
def test_measurements_are_exact(text, value):
    assert typed.measurement(text, "true") == Fraction(value)


@pytest.mark.parametrize(
    ("read", "text", "hint"),
    [
        (typed.rate, "90", "type 90%"),
        (typed.rate, "101%", "out of range"),
        (typed.rate, "-0.1", "out of range"),
        (typed.rate, "1/0", "not a number"),
        (typed.count, "1.000", "ambiguous"),
        (typed.count, "4.5", "whole number"),
        (typed.count, True, "whole number"),
        (typed.count, -1, "negative"),
        (typed.count, 10**15 + 1, "too large"),
        (typed.count, " ", "missing"),
        (typed.measurement, "1,234", "1234 or 1.234"),
        (typed.measurement, "1e301", "exponent"),
        (typed.measurement, "1" * 101, "too long"),
        (typed.measurement, float("nan"), "not a number"),
    ],
)
def test_refusals_name_the_field_and_the_mend(read, text, hint):
    with pytest.raises(ff.InputError, match=f"`field`.*{hint}"):
        read(text, "field")


def test_a_bare_one_is_refused_only_beside_percentages():
    assert ff.rates(sensitivity="1", specificity="0.8", prevalence="0.5").accuracy.value == 0.9
    with pytest.raises(ff.InputError, match="1% or 100%"):
        ff.rates(sensitivity="90%", specificity="80%", prevalence="1")


def test_an_empty_table_is_refused():
    with pytest.raises(ff.InputError, match="all 0"):
        ff.counts(tp=0, fp=0, fn=0, tn=0)


def test_a_ratio_of_tiny_rates_is_infinite_not_undefined():
    tiny = "0." + "0" * 50 + "1e-300"
    assert ff.rates(sensitivity=tiny, specificity=1, prevalence=0.5).lr_positive.value == float("inf")


@pytest.mark.parametrize(
    ("value", "unit", "digits", "text"),
    [
        (Fraction(1, 32), Unit.SHARE, None, "3.13%"),
        (Fraction(1, 32), Unit.RATIO, None, "0.0313"),
        (Fraction(-1, 32), Unit.RATIO, None, "−0.0313"),
        (0.285, Unit.SHARE, 0, "29%"),
        (Fraction(999_999, 10**6), Unit.SHARE, None, "99.9999%"),
        (Fraction(1, 10**6), Unit.SHARE, None, "0.0001%"),
        (Fraction(1, 10**15), Unit.SHARE, None, "1e−13%"),
        (Fraction(999, 1000), Unit.SHARE, 0, "99.9%"),
        (1, Unit.SHARE, None, "100.00%"),
        (float("inf"), Unit.RATIO, None, "∞"),
        (float("nan"), Unit.SHARE, None, "undefined"),
    ],
)
def test_halves_round_up_and_nothing_rounds_to_none_or_all(value, unit, digits, text):
    assert show(value, unit, digits) == text
