"""Which of some facts are to blame when they cannot all hold."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice

from fourfold.deduce.facts import Fact
from fourfold.deduce.search import Budget, fits

_MOST_SUBSETS = 5_000
_GLANCE = 8_000
_ALL_GLANCES = 300_000
_CLOSER_LOOK = 400_000
_SMALL_TOTAL = 20_000


def smallest_conflict(facts: Sequence[Fact], hold: Callable[[Sequence[Fact]], bool]) -> Sequence[Fact]:
    """A smallest set of the facts that cannot hold together, given that all of them cannot."""
    conflict = facts
    # Dropping facts one by one leaves a conflict with none to spare, though there may be a smaller one.
    for fact in reversed(facts):
        if not hold(_without(conflict, fact)):
            conflict = _without(conflict, fact)
    # A fact without which all the rest hold is in every conflict. That is usually the one misprint.
    needed = [fact for fact in conflict if hold(_without(facts, fact))]
    return next((some for some in _subsets(facts, needed, len(conflict)) if not hold(some)), conflict)


def whole_number_conflict(facts: Sequence[Fact]) -> Sequence[Fact]:
    """Some of the facts that are proven to fit no whole table, as few as can be found in a moment.

    Dropping a fact can turn an easy search into a vast one, so each set gets only a glance at first.
    """
    searches = _Searches(_ALL_GLANCES)
    # A glance must allow for a proof as long as that of all the facts, or none could be dropped.
    proven = searches.ask(facts, 6 * _GLANCE) is False
    glance = _GLANCE + (2 * (_ALL_GLANCES - searches.left) if proven else 0)
    conflict = smallest_conflict(facts, lambda some: searches.ask(some, glance) is not False)
    searches.left = _CLOSER_LOOK
    # A proof costs far more than finding a table. Going up from small sets needs only one proof.
    for pool in (conflict, facts):
        needed = [fact for fact in pool if searches.ask(_without(pool, fact), 0)]
        for some in _subsets(pool, needed, len(conflict)):
            if searches.ask(some, _CLOSER_LOOK if _is_within_reach(some) else _GLANCE) is False:
                conflict = some
                break
    return conflict


class _Searches:
    """Searches of subsets, which share the work that is `left` and remember their answers."""

    def __init__(self, left: int) -> None:
        self.left = left
        self._fitting: list[set[str]] = []
        self._failing: list[set[str]] = []

    def ask(self, facts: Sequence[Fact], most: int) -> bool | None:
        names, allowed = {fact.name for fact in facts}, min(most, self.left)
        if any(names <= each for each in self._fitting):
            return True
        if any(names >= each for each in self._failing):
            return False
        if allowed <= 0:
            return None
        budget = Budget(allowed)
        found = fits(facts, budget)
        self.left -= allowed - budget.left
        if found is not None:
            (self._fitting if found else self._failing).append(names)
        return found


def _is_within_reach(facts: Sequence[Fact]) -> bool:
    """Whether there are few enough class sizes to try them all."""
    values = {fact.name: fact.value or 0 for fact in facts}
    sizes = values.keys() & {"total", "positives", "negatives"}
    return len(sizes) > 1 or ("total" in sizes and values["total"] <= _SMALL_TOTAL)


def _subsets(facts: Sequence[Fact], needed: Sequence[Fact], under: int) -> Iterator[list[Fact]]:
    """The sets of fewer than `under` facts that hold all those `needed`, smallest first."""
    others = [fact for fact in facts if fact not in needed]
    extras = (some for size in range(under - len(needed)) for some in combinations(others, size))
    return ([*needed, *some] for some in islice(extras, _MOST_SUBSETS))


def _without(facts: Sequence[Fact], dropped: Fact) -> list[Fact]:
    return [fact for fact in facts if fact is not dropped]
