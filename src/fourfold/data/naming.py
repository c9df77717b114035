"""What a column's name says about the part that it plays."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple


class Words(NamedTuple):
    """The words for a role. A weak one counts only if no column has a strong one."""

    strong: frozenset[str]
    weak: frozenset[str]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TRUTH = "true truth truths actual actuals gold gt reference ref"
ACTUAL_WORDS = Words(
    _words(f"{_TRUTH} observed"), _words("label labels target targets obs class expected real")
)
PREDICTED_WORDS = Words(_words("pred preds predict predicted prediction predictions"), _words("estimate"))
TRUE_WORDS = Words(_words(_TRUTH), _words("target expected nominal known certified real"))
MEASURED_WORDS = Words(
    _words("measured measurement measurements"), _words("reading readings value values observed obs")
)

_EVERY_ROLE = (ACTUAL_WORDS, PREDICTED_WORDS, TRUE_WORDS, MEASURED_WORDS)
_STRONG = frozenset().union(*(words.strong for words in _EVERY_ROLE))
_ROLE_WORDS = _STRONG.union(*(words.weak for words in _EVERY_ROLE))
_FILLERS = _words("y label labels class classes category value values ground standard result outcome model")
_OTHER_THINGS = _words(
    "id at by time date count correct error positive negative score scores confidence conf logit logits "
    "p prob probs proba probability probabilities"
)
"""With one of these, a name is about a role's column, and is not that column."""
_COUNTS = _words("n count counts cnt freq frequency cases total num number size")
_COUNTED = _words("of rows samples records patients obs observations")
_IDS = _words("id no number index idx row case sample subject patient specimen name key file")

_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_Y_HAT = re.compile(r"(?<![a-z])y[\W_]*hat(?![a-z])")
_Y_TEST = re.compile(r"^y[\W_]*(test|val|valid)$")
_LONGEST_NAME = 80


@lru_cache(maxsize=2**16)
def words_of(name: str) -> tuple[str, ...]:
    """The words of a name in any case or joining, without a unit or remark in brackets."""
    if len(name) > _LONGEST_NAME:
        return (name,)
    text = _CAMEL.sub(" ", name).casefold()
    text = _Y_TEST.sub("y target", _Y_HAT.sub("y pred", text))
    remarks = _split(" ".join(_BRACKETS.findall(text)))
    words = _split(_BRACKETS.sub(" ", text))
    return (*words, *(word for word in remarks if word in _OTHER_THINGS | _STRONG))


def strongly_named(names: Sequence[str], words: Words) -> list[int]:
    """The places of the names that are made wholly of the role's words and fillers, or else have a twin."""
    whole = [place for place, name in enumerate(names) if _is_made_of(name, words.strong, words)]
    return whole or _twinned(names, words.strong)


def weakly_named(names: Sequence[str], words: Words) -> list[int]:
    """The places of the names that may be the role's. Several are a question."""
    places = {place for place, name in enumerate(names) if _is_made_of(name, words.weak, words)}
    places.update(_twinned(names, words.weak - _FILLERS))
    if words is ACTUAL_WORDS:
        places.update(_bare_twins(names).values())
    if words is PREDICTED_WORDS:
        places.update(_bare_twins(names))
    if places:
        places.update(mentioning(names, words))
    return sorted(places)


def mentioning(names: Sequence[str], words: Words) -> list[int]:
    """The places of the names that have one of the role's strong words, such as `pred_svm`."""
    found = [set(words_of(name)) for name in names]
    return [place for place, each in enumerate(found) if each & words.strong and not each & _OTHER_THINGS]


def names_a_role(name: str) -> bool:
    return any(_is_made_of(name, words.strong | words.weak, words) for words in _EVERY_ROLE)


def names_a_prediction(name: str) -> bool:
    """It is quick enough to try on each of a great many labels."""
    is_possible = "pred" in name.lower() or "hat" in name.lower()
    return is_possible and _is_made_of(name, PREDICTED_WORDS.strong, PREDICTED_WORDS)


def names_two_roles(names: Sequence[str]) -> bool:
    """Whether one name is that of a truth, and another that of an answer."""
    truths = _places(names, ACTUAL_WORDS) | _places(names, TRUE_WORDS)
    answers = _places(names, PREDICTED_WORDS) | _places(names, MEASURED_WORDS)
    return bool(truths and answers) and len(truths | answers) > 1


def names_a_count(name: str) -> bool:
    """`n`, `Count of ID` and `total cases` do. `word_count` counts something else."""
    found = words_of(name)
    if _COUNTS.isdisjoint(found):
        return False
    return found[0] in ("n", "count") or set(found) <= _COUNTS | _COUNTED


def names_an_id(name: str) -> bool:
    found = words_of(name)
    return not found or found[-1] in _IDS


def _places(names: Sequence[str], words: Words) -> set[int]:
    return {*strongly_named(names, words), *weakly_named(names, words)}


def _split(text: str) -> list[str]:
    pieces = re.findall(r"[^\W\d_]+|\d+", text)
    return [word for piece in pieces for word in _unjoined(piece) or (piece,)]


@lru_cache(maxsize=2**16)
def _unjoined(piece: str) -> tuple[str, ...]:
    """The known words that were run together, as in `groundtruth`, or none."""
    known = _ROLE_WORDS | _FILLERS
    if piece in known:
        return (piece,)
    for word in sorted(known, key=len, reverse=True):
        if piece.startswith(word) and (rest := _unjoined(piece.removeprefix(word))):
            return (word, *rest)
    return ()


def _is_made_of(name: str, needed: frozenset[str], words: Words) -> bool:
    found = set(words_of(name))
    return bool(found & needed) and found <= words.strong | words.weak | _FILLERS


def _subject(name: str) -> tuple[str, ...]:
    """What is left of a name without its role words: `species` in `true_species`."""
    return tuple(word for word in words_of(name) if word not in _ROLE_WORDS and word not in _FILLERS)


def _twinned(names: Sequence[str], needed: frozenset[str]) -> list[int]:
    """The places of the names with a word that is needed, where another differs only in its role word."""
    roles = [_ROLE_WORDS.intersection(words_of(name)) - _FILLERS for name in names]
    others = {_subject(name) for name, role in zip(names, roles, strict=True) if role and not role & needed}
    subjects = {subject for subject in others if subject and not _OTHER_THINGS.intersection(subject)}
    return [place for place, name in enumerate(names) if roles[place] & needed and _subject(name) in subjects]


def _bare_twins(names: Sequence[str]) -> dict[int, int]:
    """The place of each name such as `y_pred` or `predicted_species`, with that of `y` or `species`."""
    places = {words_of(name): place for place, name in enumerate(names)}
    twins = {}
    for place in mentioning(names, PREDICTED_WORDS):
        bare = tuple(word for word in words_of(names[place]) if word not in PREDICTED_WORDS.strong)
        if bare in places and bare not in ((), ("model",)):
            twins[place] = places[bare]
    return twins
