"""What the words in a table say: an axis's role, a total, a figure, or a class that both axes share."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product, takewhile

from fourfold.spelling import FAMILY_OF, loosely, spelt

ROLES = {
    "actual": r"actual(?:ly|s)?|act|(?:ground ?)?truth|true|ref(?:erence)?|observed|obs|gold|target|real",
    "predicted": r"pred(?:icted|ictions?|ict|s)?|classified",
}
ROLE = "|".join(ROLES.values())
LEGEND = " = "
"""In "a = cat", the other axis calls the class "a"."""

_ROLE_FIRST = re.compile(rf"(?:{ROLE})(?: (?:as|class|label))?(?:[\s:=_.]+|(?=\d))(.+)", re.IGNORECASE)
_ROLE_LAST = re.compile(rf"(.+?)[\s_]*[\s_(](?:{ROLE})\)?", re.IGNORECASE)
_LONGEST_AFFIX = 30
_GAP = re.compile(r"[\W_]+")
_TOTAL = re.compile(r"(?:(?:grand|row|col|column|overall) )?(?:totals?|sums?|σ|∑)(?: (?:row|col|column)s?)?")
_OFTEN_TOTAL = re.compile(r"\b(?:totals?|sums?|all|support|overall|n)\b|^$")
_FIGURE = re.compile(
    r"%|\b(?:accuracy|precision|recall|sensitivity|specificity|f1|kappa|[pn]pv|[tf][pn]r?|percent(?:age)?)\b"
)


def words_in(text: str) -> str:
    """Text as lower-case words, however they were joined."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return " ".join(re.findall(r"[^\W_]+|[%∑]", parted.casefold()))


def role_in(text: str) -> str | None:
    """The one role that some text names."""
    found = [role for role, words in ROLES.items() if re.search(rf"\b(?:{words})\b", words_in(text))]
    return found[0] if len(found) == 1 else None


@lru_cache(maxsize=2**14)
def is_total(label: str) -> bool:
    return _TOTAL.fullmatch(words_in(label)) is not None


def may_be_total(label: str) -> bool:
    """Whether a label suits a total, though it could also be a class's."""
    return is_total(label) or _OFTEN_TOTAL.search(words_in(label)) is not None


def is_figure(label: str) -> bool:
    return _FIGURE.search(words_in(label)) is not None


@lru_cache(maxsize=2**14)
def key_of(label: str) -> str:
    """What two labels of one class have in common. Words for yes share a key, as do words for no."""
    word = loosely(spelt(label.partition(LEGEND)[0]))
    family = FAMILY_OF.get(word)
    if family and not (len(word) == 1 and word.isalpha()):  # A lone "n" may be a number of cases.
        return "1" if word in family.positive else "0"
    return word


def shared(side: Sequence[str], top: Sequence[str]) -> set[str]:
    """The keys of the classes that are on both axes."""
    down, across = ({key_of(label) for label in labels if not is_total(label)} for labels in (side, top))
    return (down & across) - {""}


def matched(side: Sequence[str], top: Sequence[str]) -> tuple[list[str], list[str]]:
    """Both axes' labels, less the role words, prefixes or suffixes that keep them from matching."""
    if len(shared(side, top)) >= max(min(len(side), len(top)), 2):
        return list(side), list(top)
    downs, acrosses = (list(_shortenings(list(labels))) for labels in (side, top))
    best = max(product(downs, acrosses), key=lambda pair: len(shared(*pair)))
    if len(shared(*best)) > 1:
        return best
    # In a printout, a heading beside the first label runs into it.
    without_heading = [*side[0].split()[-1:], *side[1:]] if side and side[0] else []
    if len(shared(without_heading, top)) > 1:
        return without_heading, list(top)
    return [_without_role(label) for label in side], [_without_role(label) for label in top]


def _without_role(label: str) -> str:
    found = _ROLE_FIRST.fullmatch(label) or _ROLE_LAST.fullmatch(label)
    return found[1] if found else label


def _shortenings(labels: list[str]) -> Iterator[list[str]]:
    """The labels, then without their role words, then without what the first two begin and end with."""
    yield labels
    shorter = [_without_role(label) for label in labels]
    if shorter != labels:
        labels = shorter
        yield labels
    pair = [label for label in labels if label and not is_total(label)][:2]
    if len(set(pair)) < 2:
        return
    start = _common_start(*pair)[:_LONGEST_AFFIX]
    end = _common_start(pair[0][::-1], pair[1][::-1])[:_LONGEST_AFFIX][::-1]
    # The classes' own names may share letters too, so whole words are tried first.
    prefixes = dict.fromkeys(["", *(start[: gap.end()] for gap in _GAP.finditer(start)), start])
    suffixes = dict.fromkeys(["", *(end[gap.start() :] for gap in _GAP.finditer(end)), end])
    for prefix, suffix in product(prefixes, suffixes):
        shorter = [label.removeprefix(prefix).removesuffix(suffix).strip() for label in labels]
        if (prefix or suffix) and shorter.count("") == labels.count(""):
            yield shorter


def _common_start(one: str, other: str) -> str:
    same = takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
    return one[: len(list(same))]
