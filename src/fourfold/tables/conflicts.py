"""Which of some facts are to blame when they cannot all hold."""

from collections.abc import Callable, Sequence
from itertools import combinations, islice

from fourfold.tables.facts import Fact
from fourfold.tables.search import Budget, fits

_MOST_SUBSETS = 5_000
_GLANCE = 8_000
_CLOSER_LOOK = 450_000


def whole_number_conflict(facts: Sequence[Fact]) -> list[Fact]:
    """Some of the facts that are proven to fit no whole table, as few as can be found in a moment.

    Dropping a fact can turn an easy search into a vast one. So every set gets a glance before any gets more.
    """
    verdicts: dict[tuple[str, ...], bool] = {}

    def among(candidates: Sequence[Fact], each: int, left: int) -> tuple[list[Fact], int]:
        def hold(some: Sequence[Fact]) -> bool:
            nonlocal left
            names, allowed = tuple(fact.name for fact in some), min(each, left)
            if names not in verdicts and allowed > 0:
                budget = Budget(allowed)
                if (verdict := fits(some, budget)) is not None:
                    verdicts[names] = verdict
                left -= allowed - budget.left
            return verdicts.get(names, True)

        return smallest_conflict(candidates, hold), left

    first, _ = among(facts, _GLANCE, _CLOSER_LOOK // 2)
    second, left = among(first, _CLOSER_LOOK // 2, _CLOSER_LOOK)
    third, _ = among(facts, _CLOSER_LOOK // 4, left)
    return min(second, third, key=len)


def smallest_conflict(facts: Sequence[Fact], hold: Callable[[Sequence[Fact]], bool]) -> list[Fact]:
    """A smallest set of the facts that cannot hold together, given that all of them cannot."""
    held: list[set[int]] = []

    def fit(places: Sequence[int]) -> bool:
        if any(each.issuperset(places) for each in held):
            return True
        if found := hold([facts[place] for place in sorted(places)]):
            held.append(set(places))
        return found

    def without(places: Sequence[int], dropped: int) -> list[int]:
        return [place for place in places if place != dropped]

    # Dropping facts one by one leaves a conflict with none to spare, though there may be a smaller one.
    every = conflict = list(range(len(facts)))
    for place in reversed(every):
        if not fit(without(conflict, place)):
            conflict = without(conflict, place)
    # A fact without which all the rest fit is in every conflict. That is usually the one misprint.
    needed = [place for place in conflict if fit(without(every, place))]
    others = [place for place in every if place not in needed]
    smaller = (
        [*needed, *some] for size in range(len(conflict) - len(needed)) for some in combinations(others, size)
    )
    conflict = next((some for some in islice(smaller, _MOST_SUBSETS) if not fit(some)), conflict)
    return [facts[place] for place in sorted(conflict)]
