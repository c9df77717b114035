"""What the columns of scores stand for, given the actual labels."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fourfold.data.class_scores.naming import classes_of_columns
from fourfold.data.coded import Coded, sizes_of
from fourfold.data.labels import NEGATIVE, NO_LABEL, POSITIVE, Rules, Scheme, ask_for_positive, reconcile
from fourfold.data.roles import ACTUAL, Content, Role
from fourfold.data.selecting import select
from fourfold.data.tally import Tally
from fourfold.errors import BatchQuestion, InputError, option
from fourfold.options import Options
from fourfold.spelling import in_order, spelt

GIVEN = Role("given", Content.LABELS, "what the columns hold")
"""A key whose one label is the `Given`, so that a tally knows its columns wherever it goes."""

_PLACE_OF_SIDE = {NEGATIVE: 0, POSITIVE: 1, NO_LABEL: NO_LABEL}


class Given(NamedTuple):
    """So many columns of scores, with their `names` if there are several and they have any."""

    size: int
    names: tuple[str, ...]
    are_probabilities: bool

    @property
    def field(self) -> str:
        return "probability" if self.are_probabilities else "score"


@dataclass(frozen=True)
class Matching:
    """`classes` has each column's, unless there is only one column. The `scheme` has them as predictions.

    A row is judged on its columns as they are or, with a positive class, on two: the negative side's and then
    the positive side's. `places` has the place among those of each actual label, as it is spelt.
    """

    given: Given
    classes: tuple[str, ...]
    scheme: Scheme
    rules: Rules
    places: dict[str, int]

    @staticmethod
    def of(tally: Tally, options: Options) -> Matching:
        refuse_unlike(tally.keys[GIVEN].labels)
        given = tally.keys[GIVEN].labels[0]
        if options.where or options.ignore:
            kept, _ = select(tally.keys, tally.cases, options)
            tally = Tally({ACTUAL: tally.keys[ACTUAL]}, tally.sums).take(kept)
        actual, rules, classes = tally.keys[ACTUAL], Rules.of(options), []
        if given.size > 1:
            classes = classes_of_columns(
                given.names, given.size, _present(actual, rules), options.ignore, rules
            )
            if not (rules.classes or rules.ordered):  # Declaring them would also give them an order.
                rules = rules._replace(classes=tuple(sorted(classes, key=in_order)))
        columns = [actual.labels, classes] if classes else [actual.labels]
        scheme = reconcile(columns, rules, sizes_of(actual, tally.cases))
        if scheme.two_class:
            place_of = _PLACE_OF_SIDE
        elif classes:
            place_of = {code: place for place, code in enumerate(scheme.columns[1])}
        else:
            raise ask_for_positive(scheme.classes, "One column of probabilities needs")
        codes = zip(actual.labels, scheme.columns[0], strict=True)
        places = {spelt(label): place_of.get(code, NO_LABEL) for label, code in codes}
        matching = Matching(given, tuple(classes), scheme, rules, places)
        matching._refuse_misfits(options)
        return matching

    @property
    def size(self) -> int:
        """How many columns a row is judged on."""
        return 2 if self.scheme.two_class else self.given.size

    @property
    def is_plain(self) -> bool:
        """Whether each column's name, or else its number, plainly ends with its class."""
        names = self.given.names or tuple(map(str, range(self.given.size)))
        return not self.classes or all(
            name.casefold().endswith(label.casefold())
            for name, label in zip(names, self.classes, strict=True)
        )

    def columns_of(self, side: int) -> list[int]:
        return [place for place, code in enumerate(self.scheme.columns[1]) if code == side]

    def places_of(self, actual: Coded) -> list[int]:
        return [self.places.get(spelt(label), NO_LABEL) for label in actual.labels]

    def threshold(self, options: Options) -> float:
        """Unless one is given, the positive side wins when it is at least level with the other."""
        if options.threshold is not None:
            return options.threshold
        return 0.5 if self.given.are_probabilities else 0.0

    def _refuse_misfits(self, options: Options) -> None:
        if self.classes and options.lower_is_positive:
            message = "With a column for each class, the highest is the prediction."
            raise InputError(f"{message} Leave out `--lower-is-positive`.", "lower_is_positive")
        if not self.scheme.two_class:
            for name in ("threshold", "best"):
                if getattr(options, name) is not None:
                    raise ask_for_positive(self.scheme.classes, f"{option(name)} needs")
        elif self.classes and not (self.columns_of(POSITIVE) and self.columns_of(NEGATIVE)):
            message = "`--positive` must name the class of some columns, but not of all."
            raise InputError(message, "positive")
        if options.top is None:
            return
        if self.scheme.two_class:
            raise InputError("`--top` needs a column for each class, and no positive class.", "top")
        if not 1 <= options.top < self.size:
            limits = f"from 1 to {self.size - 1:,}, as there are {self.size:,} classes"
            raise InputError(f"`--top` must be {limits}.", "top")


def refuse_unlike(given: Sequence[Given]) -> None:
    if len(set(given)) > 1:
        raise InputError(
            "These batches have different columns of scores or probabilities. "
            "Give each the same ones, in the same order."
        )


def _present(actual: Coded, rules: Rules) -> list[str]:
    """The actual labels, without those that stand for a missing one."""
    labels = sorted({text for text in map(spelt, actual.labels) if not rules.is_gap(text)}, key=in_order)
    if not labels and not rules.classes:
        raise BatchQuestion("No row has an actual label, so there is nothing to score.", "actual")
    return labels
