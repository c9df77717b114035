"""A delimited file as DuckDB reads it: all text, in a fixed dialect, with no sniffing.

DuckDB gives no line numbers, so it reads only rows that are all data, and must account for every line.
"""

import io
import re
from collections.abc import Iterator
from itertools import chain, islice

from fourfold.data.files.candidates import Unreadable
from fourfold.data.files.duck import UNCOMPRESSED, literal, location
from fourfold.data.files.layout.cells import RULE_MARKS
from fourfold.data.files.layout.dialects import SPACE, Dialect
from fourfold.data.files.layout.medium import Request
from fourfold.data.files.layout.spans import RowLook
from fourfold.data.files.opening import File
from fourfold.data.files.raw_lines import oddities
from fourfold.data.files.scan import Scan
from fourfold.data.receipt import BLANK, Skipped
from fourfold.data.roles import CLUSTER, Content, holding
from fourfold.data.sources import Batch, Source
from fourfold.data.tally import Tally

_PROBE_ROWS = 600_000
_NEARLY_ALL = 0.95
_SEEN_CELLS = 12
_LATE_QUOTE = re.compile(r'  \s*"')


def suits_duckdb(file: File, dialect: Dialect, start: int) -> bool:
    """Whether any rows that DuckDB reads from line `start` would be those that the csv module sees."""
    lines = list(islice(io.StringIO(file.head, newline=""), start))
    return (
        file.is_utf8
        and dialect.delimiter != SPACE
        and dialect.delimiter.isascii()
        # It may skip rows and not lines, so no quoted line break may come before the data.
        and not any(line.count('"') % 2 for line in lines[: start - 1])
        # It takes the line end from the first line, and may find no rows at all under another.
        and len({line[len(line.rstrip("\r\n")) :] for line in lines} - {""}) < 2
        # It allows just one space before an opening quote.
        and f'{dialect.delimiter}  "' not in file.head
    )


def csv_table(file: File, dialect: Dialect, start: int, width: int) -> str:
    """SQL for the rows from line `start`, whose columns are c0, c1 and so on."""
    types = ", ".join(f"c{place}: 'VARCHAR'" for place in range(width))
    quote = literal('"' if dialect.has_quotes else "")
    settings = [
        location(file),
        UNCOMPRESSED,
        "auto_detect = false, strict_mode = true, buffer_size = 4194304",
        f"delim = {literal(dialect.delimiter)}, quote = {quote}, escape = {quote}",
        f"header = false, skip = {start - 1}, columns = {{{types}}}",
    ]
    return f"read_csv({', '.join(settings)})"


class CsvScan(Source):
    """The rows of a long text. With a `look`, no quoted value may span lines that have it."""

    def __init__(self, file: File, dialect: Dialect, request: Request, look: RowLook | None) -> None:
        self.file, self.dialect, self.look = file, dialect, look
        self.outline, start, self.places, self.marks, self.unsettled = request
        self.lines = range(start, file.lines + 1)

    def tally(self) -> Tally:
        if self._seems_to_hold_scores():
            self._scan(is_wary=False).tally(_PROBE_ROWS)  # Refuses them before they are all read.
        # Looking for lines that are not data is slow, so it waits until the labels hint at some.
        scan = self._scan(is_wary=bool(self.marks))
        tally = scan.tally()
        columns = [[str(label or "") for label in each.labels] for each in tally.keys.values()]
        if any(map(_LATE_QUOTE.match, chain.from_iterable(columns))):
            raise Unreadable("a quoted value stands after several spaces.")
        if not self.marks and all(any(map(self.outline.may_be_clutter, labels)) for labels in columns):
            self._scan(is_wary=True).tally()
        self._account_for(scan.rows)
        return tally

    def batches(self) -> Iterator[Batch]:
        scan = self._scan(is_wary=True)
        batches = scan.batches()
        first = next(batches)
        self._account_for(scan.rows)
        yield first
        yield from batches

    def _seems_to_hold_scores(self) -> bool:
        rows = [self.outline.fitted(line).cells for line in self.outline.top.lines]
        columns = (self.places[role] for role in holding(Content.LABELS, self.places) if role != CLUSTER)
        return any(len({cells[at] for cells in rows}) > _NEARLY_ALL * len(rows) for at in columns)

    def _scan(self, is_wary: bool) -> Scan:
        table = csv_table(self.file, self.dialect, self.lines.start, len(self.outline.names))
        columns = {role: f"c{place}" for role, place in self.places.items()}
        keep = "true"
        if is_wary:
            signs = [
                self._is_clutter(),
                *(_tells_of_marks(columns[role], each) for role, each in self.unsettled.items()),
            ]
            keep = f"CASE WHEN {' OR '.join(signs)} THEN error('a line needs a closer look') ELSE true END"
        return Scan(self.file, table, columns, self.marks, keep)

    def _is_clutter(self) -> str:
        """SQL for a row whose cells are all blank, drawn, or from the header or a title.

        Of a wide row it sees the first cells and those wanted. A false alarm only costs the slower reader.
        """
        seen = sorted({*range(len(self.outline.names))[:_SEEN_CELLS], *self.places.values()})
        texts = ", ".join(map(literal, sorted(self.outline.repeated_texts)))
        spaces = r"'[\s\pZ\x{feff}\x{200b}]'"
        cells = (f"lower(regexp_replace(coalesce(c{at}, ''), {spaces}, '', 'g'))" for at in seen)
        is_clutter = " AND ".join(f"trim({cell}, {literal(RULE_MARKS)}) IN ({texts})" for cell in cells)
        # Most rows are settled by the first letter of one cell.
        key = next(iter(self.places.values()))
        initials = "".join(self.outline.names[at][:1] for at in self.places.values()) + "-=:+|"
        codes = ", ".join(str(ord(each)) for each in sorted({*initials.lower(), *initials.upper()}))
        is_plain = f"ascii(c{key}) BETWEEN 33 AND 126 AND ascii(c{key}) NOT IN ({codes})"
        # Only in a condition does DuckDB stop at the first cell that fails.
        return f"(CASE WHEN {is_plain} THEN false WHEN {is_clutter} THEN true ELSE false END)"

    def _account_for(self, rows: int | None) -> None:
        """Any line that is not a row must be empty, or lie within a quoted value."""
        self.rows, self.skipped = rows, []
        if rows == len(self.lines):
            return
        empty, continuing = [], 0
        for found in oddities(self.file.path, self.lines.start, self.dialect, len(self.outline.names)):
            empty += found.empty
            continuing += found.continuing
            if self.look and any(all(map(self.look.fits, ends)) for ends in found.spans):
                raise Unreadable("a quoted value may have swallowed rows.")
        if rows != len(self.lines) - len(empty) - continuing:
            raise Unreadable("some lines are not accounted for.")
        self.skipped = [Skipped(number, BLANK) for number in empty]


def _tells_of_marks(column: str, has_points: bool) -> str:
    """SQL for a value that bears on a decimal mark which the first and last rows leave open."""
    if has_points:
        is_other_number = f"{column} NOT LIKE '%.___' AND TRY_CAST({column} AS DOUBLE) IS NOT NULL"
        return f"({is_other_number} OR {column} LIKE '%.%.%' OR {column} LIKE '%,%')"
    return f"({column} LIKE '%.___' OR {column} LIKE '%,%')"
