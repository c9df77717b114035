"""Noticing when groups' accuracies cannot be compared."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from fourfold.numbers.display import percent
from fourfold.reports.base import Report
from fourfold.reports.findings import Finding
from fourfold.reports.many_class import ManyClassReport
from fourfold.reports.two_class import TwoClassReport
from fourfold.words import quoted

WIDE_GAP = 0.1
"""Prevalence differs when a class's share spans this much, or a fifth of this and a factor of two."""


def unequal_groups(groups: Mapping[str, Report]) -> Iterator[Finding]:
    mixes = {name: mix for name, group in groups.items() if (mix := _class_shares(group))}
    shares: dict[str, dict[str, float]] = defaultdict(dict)
    for name, mix in mixes.items():
        for label, share in mix.items():
            shares[label][name] = share
    if not shares:
        return

    def span(label: str) -> float:
        found = shares[label].values()
        return max(found) - (min(found) if len(found) == len(mixes) else 0)

    label = max(shares, key=span)
    (least, rarest), (most, commonest) = (
        end((mix.get(label, 0), name) for name, mix in mixes.items()) for end in (min, max)
    )
    if most - least >= WIDE_GAP - 1e-12 or (most >= 2 * least and most - least >= WIDE_GAP / 5):
        yield Finding(
            "unequal_groups",
            f"Prevalence differs between groups: {quoted(label)} is {percent(least)} of {quoted(rarest)} "
            f"but {percent(most)} of {quoted(commonest)}, so their accuracies are not comparable. "
            "Compare balanced accuracy.",
        )


def _class_shares(group: Report) -> dict[str, float]:
    if isinstance(group, TwoClassReport) and group.counts.total:
        return {group.names[0]: float(group.counts.positives / group.counts.total)}
    if isinstance(group, ManyClassReport):
        sizes = zip(group.table.names, group.table.margins[1].tolist(), strict=False)
        return {label: size / group.table.total for label, size in sizes if size}
    return {}
