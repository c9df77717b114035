"""How a text parts its values, and its lines in that dialect."""

import importlib.util
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from fourfold.data.files.candidates import Line
from fourfold.errors import Choice, InputError

SPACE = " "
ONE_COLUMN = "\x1f"
"""The delimiter of a text that has one value on each line."""
_LONGEST_FIELD = 2**26
_LITERAL = Choice("Quotation marks are plain text", {"quotes": "literal"})


def _own_csv() -> Any:
    """A second instance of the csv module's core, since each has one limit on a field for all its users."""
    spec = importlib.util.find_spec("_csv")
    assert spec
    assert spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(_LONGEST_FIELD)
    return module


_csv = _own_csv()


class Dialect(NamedTuple):
    delimiter: str
    has_quotes: bool = True

    def lines(
        self,
        text: Iterable[str],
        start: int = 1,
        *,
        strict_from: float = math.inf,
        vet_span: Callable[[Line, int], None] = lambda line, last: None,
    ) -> Iterator[Line]:
        """Each line's cells, numbered from `start`.

        From line `strict_from`, a quote must close where its value ends, and a row that spans lines is
        shown to `vet_span` with its last line's number. Titles above are free text.
        """
        text = iter(text)
        if self.delimiter == SPACE:
            text = map(_tidied, text)
        number = start
        reader = self._reader(text, strict=False)
        try:
            while number < strict_from and (cells := next(reader, None)) is not None:
                yield Line(number, cells)
                number = start + reader.line_num
            start, reader = number, self._reader(text, strict=True)
            for cells in reader:
                line, number = Line(number, cells), start + reader.line_num
                if number - line.number > 1:
                    vet_span(line, number - 1)
                yield line
        except _csv.Error:
            raise InputError(
                f"line {number:,} opens a quote that does not close where its value ends. If quotation marks "
                'are plain text here, give `--quotes literal`. If not, close it, and double any " inside it.',
                "quotes",
                [_LITERAL],
            ) from None

    def unquoted(self, cells: Sequence[str]) -> list[str]:
        """The lines that a row would be if its quotation marks were plain text."""
        return re.split(r"\r\n?|\n", self.delimiter.join(cells))

    def _reader(self, text: Iterable[str], strict: bool) -> Any:
        quoting = _csv.QUOTE_MINIMAL if self.has_quotes else _csv.QUOTE_NONE
        return _csv.reader(
            text, delimiter=self.delimiter, quoting=quoting, skipinitialspace=True, strict=strict
        )


def ask_about_quotes(first: int, last: int) -> InputError:
    return InputError(
        f"a quotation mark joins lines {first:,} to {last:,} into one row, but they look like rows of their "
        "own. If so, give `--quotes literal`. If they are one row, give `--quotes csv`.",
        "quotes",
        [_LITERAL, Choice("Quotation marks enclose values", {"quotes": "csv"})],
    )


def _tidied(line: str) -> str:
    """A line whose values are parted by any white space. A comment's mark stays with its first word."""
    return re.sub(r'^# +([^\s"]+)', r'"# \1"', line.replace("\t", SPACE).strip()) + "\n"
