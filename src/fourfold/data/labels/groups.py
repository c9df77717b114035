"""The labels of the column that groups the rows."""

from collections.abc import Sequence
from typing import Any

from fourfold.data.coded import MAX_LABELS, TooManyLabels
from fourfold.data.labels.markup import word_of
from fourfold.data.labels.questions import refuse_mixed_spellings
from fourfold.spelling import in_order, spelt

NO_GROUP = "(missing)"


def reconcile_groups(labels: Sequence[Any], mode: str | None) -> tuple[list[str], list[int]]:
    """The groups' names in order, and the group of each raw label. Rows without one form a group too."""
    texts = [spelt(label) or NO_GROUP for label in labels]
    keys = {text: text if mode == "exact" else word_of(text) for text in texts}
    names = {key: text for text, key in sorted(keys.items(), reverse=True)}
    if mode is None and len(names) < len(keys):
        refuse_mixed_spellings(keys, "group")
    if len(names) > MAX_LABELS:
        raise TooManyLabels
    order = {key: place for place, key in enumerate(sorted(names, key=lambda key: in_order(names[key])))}
    return [names[key] for key in order], [order[keys[text]] for text in texts]
