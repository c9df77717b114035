"""The words that one column uses, and the class that each stands for."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from fourfold.data.spelling import FAMILIES, FAMILY_OF, MISSING, SIGNED, Family, in_order, loosely


@dataclass
class Vocabulary:
    """`keys` maps each spelling, unless missing, to its class. Columns that share a key share a class."""

    keys: dict[str, str]
    exact: bool
    family: Family | None = None
    """The one family that all its yes-or-no words belong to."""
    pure: bool = False
    """Whether it holds nothing else."""
    sided: bool = False
    """Whether those words are keyed by their side, so that Y and yes are one class."""
    mixed: bool = False
    """Whether it says yes or no in two families' words, other than 1 and True, which are equal."""

    @property
    def classes(self) -> set[str]:
        return set(self.keys.values())

    @property
    def spellings(self) -> list[str]:
        return sorted(self.keys, key=in_order)

    def named(self, labels: Iterable[str]) -> set[str]:
        """The classes here that an option's labels name. A family's word names its whole side."""
        found = set()
        for label in labels:
            side = self._side(loosely(label))
            if self.exact and not side:
                found |= {self.keys[label]} if label in self.keys else set()
            else:
                words = side or (loosely(label),)
                found |= {key for text, key in self.keys.items() if loosely(text) in words}
        return found

    def _side(self, word: str) -> tuple[str, ...]:
        family = SIGNED if word == "-1" and self.family == SIGNED else FAMILY_OF.get(word)
        if self.family and family and (self.pure or self.sided or (family == self.family and not self.exact)):
            return self.family.positive if word in family.positive else self.family.negative
        return ()


def vocabularies(
    columns: Sequence[Sequence[str]], kept: Collection[str], exact: bool, has_positive: bool
) -> list[Vocabulary]:
    """Those of the actual column, each column of predictions, and the declared classes.

    The spellings in `kept` are labels even if they look like missing values.
    """
    words = [
        {text: loosely(text) for text in each if text in kept or text.lower() not in MISSING}
        for each in columns
    ]
    signed = {word for each in words for word in each.values()} in ({"1", "-1"}, {"-1"})
    found = [_vocabulary(each, signed, exact) for each in words]
    actual = found[0] if found[0].keys else found[-1]
    # When it is plain which side each word is on, every column takes the actual column's words.
    translate = are_pure(found) or (actual.pure and has_positive)
    common = next((each.family for each in (actual, *found) if each.family), None)
    # Otherwise Y is still yes, if all columns draw on one family and one of them on nothing else.
    agree = all(each.family == common for each in found if each.keys) and any(each.pure for each in found)
    for each in found:
        if each.family and common and (translate or (agree and not exact)):
            sides = zip(each.family, common, strict=True)
            usual = {word: theirs[0] for ours, theirs in sides for word in ours}
            each.keys, each.sided = (
                {text: usual.get(loosely(text), key) for text, key in each.keys.items()},
                True,
            )
    return found


def are_pure(columns: Iterable[Vocabulary]) -> bool:
    """Whether each column keeps to one family."""
    return all(each.pure for each in columns if each.keys)


def _vocabulary(words: dict[str, str], signed: bool, exact: bool) -> Vocabulary:
    keys = {text: text for text in words} if exact else words
    members = [word for word in words.values() if signed or word in FAMILY_OF]
    families = {SIGNED if signed else FAMILY_OF[word] for word in members}
    sides = [
        {FAMILY_OF[word] for word in members if not signed and word in FAMILY_OF[word][side]}
        for side in (0, 1)
    ]
    if len(members) == len(words) and not exact and max(map(len, sides)) > 1:
        mixed = [family for family in FAMILIES if family in families]
        both = Family(*(tuple(word for family in mixed for word in family[side]) for side in (0, 1)))
        return Vocabulary(keys, exact, both, pure=True, mixed=mixed != list(FAMILIES[:2]))
    if len(families) != 1:
        return Vocabulary(keys, exact)
    family = families.pop()
    if exact and len({word in family.positive for word in members}) < len(members):
        return Vocabulary(keys, exact)  # Two spellings of one side are to stay apart.
    return Vocabulary(keys, exact, family, pure=len(members) == len(words))
