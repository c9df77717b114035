"""Findings on groups: errors that fall unequally, and accuracies that cannot be compared."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import comb, sqrt
from statistics import NormalDist
from typing import NamedTuple

from fourfold.findings.classes import Amounts, ClassCount, Voice
from fourfold.findings.finding import ONE_SIDED_LEVEL, Finding, is_significant
from fourfold.inference.tails import hypergeometric_tail
from fourfold.numbers.display import amount
from fourfold.words import capitalised, quoted

WIDE_GAP = 0.1 - 1e-12
"""Ten points, less what rounding may take from a difference."""


class _Recall(NamedTuple):
    """One class in one group."""

    rate: float
    found: int
    missed: int
    group: str

    @property
    def size(self) -> int:
        return self.found + self.missed


def about_groups(groups: Mapping[str, Sequence[ClassCount]], voice: Voice) -> Iterator[Finding]:
    """`groups` holds the classes that occur in each."""
    by_class: dict[str, dict[str, ClassCount]] = defaultdict(dict)
    for group, classes in groups.items():
        for each in classes:
            by_class[each.name][group] = each
    totals = {
        group: float(sum(each.cases for each in classes)) for group, classes in groups.items() if classes
    }
    if len(totals) > 1:
        yield from _unequal_errors(by_class, voice)
        yield from _unequal_groups(by_class, totals, voice)


def _unequal_errors(by_class: Mapping[str, Mapping[str, ClassCount]], voice: Voice) -> Iterator[Finding]:
    """Each class's clearest gap by Fisher's test, allowing for every pair of groups in every class."""
    tests = sum(comb(len(groups), 2) for groups in by_class.values())
    if not tests:
        return
    z = -NormalDist().inv_cdf(ONE_SIDED_LEVEL / tests)
    gaps = []
    for name, groups in by_class.items():
        recalls = [
            _Recall(float(each.found / each.cases), *each.trials, group) for group, each in groups.items()
        ]
        pairs = [
            (
                hypergeometric_tail(high.found, high.missed, low.found, low.missed),
                low.rate - high.rate,
                low.group,
                high.group,
            )
            for low, high in _wide_pairs(recalls, z)
        ]
        if pairs and is_significant(min(pairs)[0], tests):
            gaps.append((*min(pairs), name))
    if gaps:
        told = sorted(gaps)[:2]
        clauses = [_gap(by_class[name], worse, better, voice) for _, _, worse, better, name in told]
        more = ""
        if len(gaps) > len(told):
            more = f" {capitalised(voice.recall)} differs for {len(gaps):,} classes in all."
        sentences = " ".join(f"{capitalised(clause)}." for clause in clauses)
        errors = "Disagreements" if voice.comparator else "Errors"
        yield Finding("unequal_errors", f"{errors} differ between groups, beyond chance. {sentences}{more}")


def _wide_pairs(recalls: Sequence[_Recall], z: float) -> Iterator[tuple[_Recall, _Recall]]:
    """Each group with the one that is most surely a wide gap above it, found in a single sweep."""

    def floor(each: _Recall) -> float:
        # Agresti and Coull's lower limit. Two such intervals part at about the z of their difference.
        added = z * z / 2
        centre = (each.found + added / 2) / (each.size + added)
        return centre - sqrt(added * centre * (1 - centre) / (each.size + added))

    falling = sorted(recalls, reverse=True)
    surest, above = falling[0], 0
    for low in falling:
        while falling[above].rate - low.rate >= WIDE_GAP:
            surest = max(surest, falling[above], key=floor)
            above += 1
        if above:
            yield low, surest


def _gap(groups: Mapping[str, ClassCount], worse: str, better: str, voice: Voice) -> str:
    def told(group: str) -> str:
        each = groups[group]
        basis = (
            f"{amount(each.found)} of {amount(each.cases)}"
            if voice.amounts is Amounts.COUNTS
            else "by weight"
        )
        return f"{voice.percent(each.recall)} in {quoted(group)} ({basis})"

    return f"{voice.recall_label(groups[worse].name)} is {told(worse)} but {told(better)}"


def _unequal_groups(
    by_class: Mapping[str, Mapping[str, ClassCount]], totals: Mapping[str, float], voice: Voice
) -> Iterator[Finding]:
    """A class whose share spans a wide gap, or a fifth of one and a factor of two."""

    def shares(name: str) -> dict[str, float]:
        return {group: each.cases / totals[group] for group, each in by_class.get(name, {}).items()}

    def span(name: str) -> float:
        found = shares(name).values()
        return max(found) - (min(found) if len(found) == len(totals) else 0)

    name = voice.binary[0] if voice.binary else max(by_class, key=span)
    found = shares(name)
    every = [(found.get(group, 0), group) for group in totals]
    (least, rarest), (most, commonest) = min(every), max(every)
    if most - least >= WIDE_GAP or (most >= 2 * least and most - least >= WIDE_GAP / 5):
        figures = "overall agreements" if voice.comparator else "accuracies"
        advice = f"each class's {voice.recall}"
        if voice.binary:
            advice = " and ".join(map(voice.recall_label, voice.binary))
        yield Finding(
            "unequal_groups",
            f"Prevalence differs between groups: {quoted(name)} is {voice.percent(least)} "
            f"of {quoted(rarest)} but {voice.percent(most)} of {quoted(commonest)}, "
            f"so their {figures} are not comparable. Compare {advice}.",
        )
