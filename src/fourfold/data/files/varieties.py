"""How many different values a whole column holds, in one file or several."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from fourfold.data.clusters import Variety, filled, only_numbers_rows
from fourfold.data.files.candidates import Candidate, Unreadable
from fourfold.data.files.opening import File
from fourfold.errors import InputError

if TYPE_CHECKING:
    from fourfold.data.files.hashes import Hashes

_NUMBERED_ROWS = 200


def is_numbering(table: Candidate, place: int) -> bool:
    """Whether the column's ends show that it never repeats, which spares reading the rest."""
    first = [(row.number, row.cells[place]) for row in table.first_rows[:_NUMBERED_ROWS]]
    return only_numbers_rows(first, lambda: table.last_value(place))


def variety_of(columns: Iterable[tuple[Candidate, int]], host: File) -> Variety:
    """That of the columns end to end. Long ones are counted in the database of the `host`.

    A fault in a file is passed over. It comes again, under that file's name, when the file is read.
    """
    with ExitStack() as stack:
        counter = _Counter(stack, host)
        for table, place in columns:
            with suppress(InputError, UnicodeError):
                counter.add(table, place)
        return counter.variety()


class _Counter:
    """It holds the `texts` of short columns itself, so that a short file never needs DuckDB."""

    def __init__(self, stack: ExitStack, host: File) -> None:
        self.stack, self.host = stack, host
        self.texts: set[str] = set()
        self.rows = 0
        self.hashes: Hashes | None = None

    def add(self, table: Candidate, place: int) -> None:
        if query := table.query(place):
            from fourfold.data.files.hashes import hashes_in

            self.hashes = self.hashes or self.stack.enter_context(hashes_in(self.host))
            with suppress(Unreadable):
                self.hashes.add_column(query, table.names[place])
                return
        for text in filled(table.values(place)):
            self.texts.add(text)
            self.rows += 1

    def variety(self) -> Variety:
        if self.hashes:
            return self.hashes.variety_with(self.texts, self.rows)
        return Variety(len(self.texts), self.rows)
