"""How many different values a whole column holds, in one file or several."""

from collections.abc import Iterable
from contextlib import ExitStack, suppress

from fourfold.data.clusters import Variety, filled, only_numbers_rows
from fourfold.data.files.candidates import Candidate, Unreadable
from fourfold.data.files.opening import File

_NUMBERED_ROWS = 200


def is_numbering(table: Candidate, place: int) -> bool:
    """Whether the column's ends show that it never repeats, which spares reading the rest."""
    first = [(row.number, row.cells[place]) for row in table.first_rows[:_NUMBERED_ROWS]]
    return only_numbers_rows(first, lambda: table.last_value(place))


def variety_of(columns: Iterable[tuple[Candidate, int]], host: File) -> Variety:
    """That of the columns end to end. Long ones are counted in the database of the `host`."""
    texts: set[str] = set()
    rows = 0
    with ExitStack() as stack:
        hashes = None
        for table, place in columns:
            if query := table.query(place):
                from fourfold.data.files.hashes import hashes_in

                hashes = hashes or stack.enter_context(hashes_in(host))
                with suppress(Unreadable):
                    hashes.add_column(query, table.names[place])
                    continue
            for text in filled(table.values(place)):
                texts.add(text)
                rows += 1
        return hashes.variety_with(texts, rows) if hashes else Variety(len(texts), rows)
