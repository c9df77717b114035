"""Matching the columns' vocabularies, so that a class has one key in all of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from fourfold.data.labels.markup import word_of
from fourfold.data.labels.rules import Rules
from fourfold.data.labels.vocabulary import Vocabulary
from fourfold.spelling import FAMILIES, FAMILY_OF, SIGNED, Family, as_number, in_order


@dataclass(frozen=True)
class Matched:
    """The vocabularies of the actual column, of each model's predictions, and of `--classes`."""

    actual: Vocabulary
    predictions: Sequence[Vocabulary]
    declared: Vocabulary

    @property
    def columns(self) -> list[Vocabulary]:
        return [self.actual, *self.predictions]

    @property
    def every(self) -> list[Vocabulary]:
        return [*self.columns, self.declared]

    @property
    def reference(self) -> Vocabulary:
        """The one that says what the classes are."""
        return self.actual if self.actual.keys else self.declared

    @cached_property
    def family(self) -> Family | None:
        """The family whose words name the two sides."""
        used = (each.families for each in (self.reference, *self.every))
        return next((family for some in used for family in (SIGNED, *FAMILIES) if family in some), None)

    @cached_property
    def names(self) -> dict[str, str]:
        """What to call each class: its declared spelling, or else the actual column's."""
        names: dict[str, str] = {}
        for each in (self.declared, self.actual, *reversed(self.predictions)):
            for text in sorted(each.keys):
                names.setdefault(each.keys[text], text)
        return names

    def names_of(self, classes: Collection[str]) -> list[str]:
        return sorted((self.names[key] for key in classes), key=in_order)

    @property
    def is_spelt_alike(self) -> bool:
        """Whether each class has one spelling in all the columns."""
        return len({text for each in self.columns for text in each.keys}) == len(self.names)

    @property
    def is_yes_or_no(self) -> bool:
        """Whether every column says only yes and no."""
        return all(each.is_pure for each in self.every)


def match(columns: Sequence[Collection[str]], rules: Rules) -> Matched:
    """The vocabularies for the spellings, none of them missing, of the actual column and then each other."""
    spellings = [*columns, rules.classes]
    exact, agreed = rules.is_exact(), _agreed_words(spellings)
    actual, *predictions, declared = (Vocabulary.of(each, exact, agreed) for each in spellings)
    matched = Matched(actual, predictions, declared)
    if not matched.family or not _sides_are_plain(matched, rules):
        return matched
    side_keys = {is_yes: matched.family.usual(is_yes) for is_yes in (True, False)}
    if exact:  # A column that keeps its spellings apart must still meet those of the actual column.
        side_keys |= {is_yes: text for text, is_yes in matched.reference.sides.items()}
    actual, *predictions, declared = (each.with_sides_keyed(side_keys) for each in matched.every)
    return Matched(actual, predictions, declared)


def _agreed_words(columns: Sequence[Collection[str]]) -> dict[str, Family]:
    """The words that say yes or no in every column: 1 and -1 if they are a pair, or else the actual column's.

    That does not hold for 1 and 0, since predictions of 0, 1 and 2 may be three classes.
    """
    if _is_signed(columns):
        return {"1": SIGNED, "-1": SIGNED}
    words = map(word_of, Vocabulary.of(columns[0], exact=False).sides)
    return {word: FAMILY_OF[word] for word in words if not word.isdigit()}


def _is_signed(columns: Sequence[Collection[str]]) -> bool:
    """Whether -1 means no: it occurs, and 1 is the only other number or known word."""
    words = {word_of(text) for each in columns for text in each}
    if "-1" not in words:
        return False
    return not any(word in FAMILY_OF or as_number(word) is not None for word in words - {"1", "-1"})


def _sides_are_plain(matched: Matched, rules: Rules) -> bool:
    """Whether every word for yes, in any column, is one class, and every word for no another."""
    reference = matched.reference
    if matched.is_yes_or_no or (reference.is_pure and rules.positive):
        return True
    if reference.exact or not any(each.is_mostly_pure for each in matched.every):
        return False
    used = [each for each in matched.every if each.keys]
    if all(each.families == {matched.family} for each in used):
        return True
    # Across families, only if the further labels cannot be what another column's yes or no stands for.
    if not reference.has_both_sides:
        return False
    if rules.labels == "loose" or all(each.others == reference.others for each in used):
        return True
    # A column that mixes families is asked about, and its words must be matched for that.
    return any(each.mixed_spellings for each in used)
