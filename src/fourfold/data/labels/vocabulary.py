"""The labels that one column uses, and what each one means."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from fourfold.data.labels.markup import word_of
from fourfold.spelling import EQUAL_FAMILIES, FAMILY_OF, SIGNED, Family, as_number, in_order


@dataclass(frozen=True)
class Vocabulary:
    """A column's spellings. A class is known by a key, so spellings that share a key share a class."""

    keys: dict[str, str]
    """The key of each spelling. Missing labels have none."""
    exact: bool
    """Whether a spelling is its own key."""
    sides: dict[str, bool]
    """The spellings that say yes (True) or no (False)."""
    families: frozenset[Family]
    """The families that those spellings come from."""
    translated: bool = False
    """Whether those spellings are keyed by their side, so that Y and yes are one class."""

    @classmethod
    def of(cls, spellings: Iterable[str], exact: bool, agreed: Mapping[str, Family] | None = None) -> Self:
        """`agreed` has the family of each word that other columns have shown to say yes or no."""
        words = {text: word_of(text) for text in spellings}
        keys = {text: text for text in words} if exact else words
        distinct = set(words.values())
        known = _known_words(distinct)
        if agreed:
            known |= {word: agreed[word] for word in distinct & agreed.keys()}
        sides = {text: word in known[word].positive for text, word in words.items() if word in known}
        if exact and len(set(sides.values())) < len(sides):
            return cls(keys, exact, {}, frozenset())  # Two spellings of one side are to stay apart.
        return cls(keys, exact, sides, frozenset(known.values()))

    @cached_property
    def classes(self) -> set[str]:
        return set(self.keys.values())

    @cached_property
    def others(self) -> set[str]:
        """The classes that say neither yes nor no."""
        return {key for text, key in self.keys.items() if text not in self.sides}

    @property
    def spellings(self) -> list[str]:
        return sorted(self.keys, key=in_order)

    @property
    def has_both_sides(self) -> bool:
        return len(set(self.sides.values())) == 2

    @property
    def is_pure(self) -> bool:
        """Whether it says nothing but yes and no."""
        return not self.others

    @property
    def is_mostly_pure(self) -> bool:
        return len(self.sides) > len(self.others)

    @property
    def mixed_spellings(self) -> list[str]:
        """Two spellings of one side from different families, such as yes and 1, if there are any."""
        if len(self.families) < 2 or self.families == EQUAL_FAMILIES:
            return []
        for is_yes in (True, False):
            texts = sorted(text for text, says_yes in self.sides.items() if says_yes == is_yes)
            by_family = {FAMILY_OF[word_of(text)]: text for text in texts}
            if len(by_family) > 1:
                return list(by_family.values())[:2]
        return []

    def side(self, is_yes: bool) -> set[str]:
        """The classes that say yes, or those that say no."""
        return {self.keys[text] for text, says_yes in self.sides.items() if says_yes == is_yes}

    def is_one_side(self, classes: set[str]) -> bool:
        """Whether the column holds both yes and no, and just one of them is among these classes."""
        chosen = {is_yes for text, is_yes in self.sides.items() if self.keys[text] in classes}
        return self.has_both_sides and len(chosen) == 1

    def spellings_of(self, classes: set[str]) -> list[str]:
        return [text for text in self.spellings if self.keys[text] in classes]

    def named(self, labels: Iterable[str]) -> set[str]:
        """The classes here that an option's labels name. A word for yes or no names its whole side."""
        classes: set[str] = set()
        for label in labels:
            word = word_of(label)
            family = SIGNED if word == "-1" else FAMILY_OF.get(word)
            if family and self._understands(family):
                classes |= self.side(word in family.positive)
            else:
                classes |= self.classes & {label if self.exact else word}
        return classes

    def with_sides_keyed(self, side_keys: Mapping[bool, str]) -> Self:
        """The same column, with one key for every yes and another for every no."""
        keys = {text: side_keys[is_yes] for text, is_yes in self.sides.items()}
        return replace(self, keys=self.keys | keys, translated=True)

    def _understands(self, family: Family) -> bool:
        if family == SIGNED:
            return SIGNED in self.families
        if self.is_pure or (self.translated and self.sides):
            return True
        return self.families == {family} and not self.exact


def _known_words(words: set[str]) -> dict[str, Family]:
    """The family of each word that says yes or no.

    Beside other numbers, 1 and 0 are just numbers. Beside several other letters, T and F are just letters.
    A yes from one family and a no from another are no pair: T and N may be tumour and normal.
    """
    known = words & FAMILY_OF.keys()
    others = words - known
    if known & {"1", "0"} and any(as_number(word) is not None for word in others):
        known -= {"1", "0"}
    if sum(map(_is_letter, others)) > 1:
        known = {word for word in known if not _is_letter(word)}
    family_of = {word: FAMILY_OF[word] for word in known}
    yes_families = {family for word, family in family_of.items() if word in family.positive}
    no_families = {family for word, family in family_of.items() if word in family.negative}
    if len(yes_families) == len(no_families) == 1 and yes_families != no_families:
        return {}
    return family_of


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha()
