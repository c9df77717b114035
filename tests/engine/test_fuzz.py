"""Whatever is typed gives a report that renders, or an InputError."""

import json
import random

import pytest
from engine.oracle import CELLS, SUMS

import fourfold as ff
from fourfold.api.facts import solvable
from fourfold.metrics.two_class import TWO_CLASS

TINY, HUGE = "0." + "0" * 80 + "7e-300", "7" * 80 + "e300"
COUNTS = ["0", "0", "1", "2", "7", "40", "1,000", "1e15", "999999999999999"]
RATES = ["0", "100%", "0.5", "1/3", "85%", "0.82", "1e-300", "3e-300", TINY, "0." + "9" * 90, "1e-300/7e300"]
AMOUNTS = ["0", "1", "9.6", "1/3", "1e300", "1e-300", "1e300/7e-300", TINY, HUGE]
PIECES = [*"0159.,-+e%/ _'<>=−²٣\x00", "inf", "nan", "1e300", "mcc", ".low", "accuracy", ">="]


def question(draw):
    def pick(usual):
        return (
            "".join(draw.choices(PIECES, k=draw.randint(0, 5)))
            if draw.random() < 0.04
            else draw.choice(usual)
        )

    def gate(names):
        return pick([pick(names) + draw.choice(["", "", ".low"]) + pick([">=", "<", "=="]) + pick(RATES)])

    def reading():
        return draw.choice(["", "-"]) + pick(AMOUNTS)

    def facts(names, sizes):
        return {
            name: pick(sizes if name in SUMS else RATES) for name in draw.sample(names, draw.randint(1, 4))
        }

    shown = {"explain": True, "all": draw.random() < 0.5, "digits": draw.choice([None, None, 0, 15])}
    priced = {**shown, "cost_fp": pick(AMOUNTS), "cost_fn": pick(AMOUNTS), "require": gate(list(TWO_CLASS))}
    size = draw.randint(1, 3)
    return draw.choice(
        [
            (ff.counts, {**{cell: pick(COUNTS) for cell in CELLS}, "prevalence": pick(RATES), **priced}),
            (
                ff.rates,
                {**{name: pick(RATES) for name in ("sensitivity", "specificity", "prevalence")}, **priced},
            ),
            (ff.solve, {**facts(solvable(), COUNTS), **priced}),
            (
                ff.solve,
                {"tp": pick(COUNTS), **{name: pick(RATES) for name in ("recall", "ppv", "npv")}, **priced},
            ),
            (ff.check, {**facts([*SUMS, *TWO_CLASS], COUNTS[:6]), "total": pick(COUNTS[2:6]), **shown}),
            (ff.check, {"total": 12, draw.choice(["dor", "lr_positive"]): pick([*AMOUNTS, "inf"]), **shown}),
            (
                ff.measure,
                {
                    "measured": [reading() for _ in range(size)],
                    "true": [reading() for _ in range(draw.choice([1, size]))],
                    "tolerance": pick(AMOUNTS),
                    "require": draw.choice([None, gate(["error", "sd", "percent_error"])]),
                    **shown,
                },
            ),
        ]
    )


@pytest.mark.parametrize("seed", range(150))
def test_a_report_or_an_input_error(seed):
    ask, given = question(random.Random(seed))
    try:
        report = ask(**given)
    except ff.InputError as error:
        assert error.field
        return
    assert json.loads(report.render("json"))["format"] == 1
    assert all(report.render(form) for form in ("text", "markdown", "csv", "latex"))
