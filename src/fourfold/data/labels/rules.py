"""What the user said about the labels."""

from typing import NamedTuple

from fourfold.data.labels.markup import word_of
from fourfold.options import Options
from fourfold.spelling import MISSING


class Rules(NamedTuple):
    positive: tuple[str, ...] = ()
    predicted_positive: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    labels: str | None = None
    missing: str | None = None
    ordered: bool = False

    @staticmethod
    def of(options: Options) -> "Rules":
        return Rules(*(getattr(options, name) for name in Rules._fields))

    @property
    def named(self) -> set[str]:
        """Every label that an option mentions."""
        return {*self.positive, *self.predicted_positive, *self.classes}

    def is_gap(self, text: str) -> bool:
        """Whether a spelling stands for no label, as far as the options tell."""
        if self.labels == "exact":
            return not text
        return text.lower() in MISSING and text not in self.named

    def is_exact(self) -> bool:
        """Whether spellings stay apart: on request, or because two of them were declared as classes."""
        return self.labels == "exact" or len({*map(word_of, self.classes)}) < len({*self.classes})
