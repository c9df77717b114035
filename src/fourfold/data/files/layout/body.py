"""The rows under a header: which lines they are, and their chosen columns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from fourfold.data.amounts import Marks, as_numbers
from fourfold.data.counting import count_rows, merged
from fourfold.data.files.candidates import Line, QuickOrElse
from fourfold.data.files.layout.cells import is_filled, is_number
from fourfold.data.files.layout.decimals import Signs, marks_of
from fourfold.data.files.layout.medium import Ends, Medium, Request
from fourfold.data.files.layout.outline import Outline
from fourfold.data.files.layout.sifting import Sifter
from fourfold.data.receipt import BLANK, Skipped
from fourfold.data.roles import Content, Role, holding
from fourfold.data.sources import Batch, Source
from fourfold.data.tally import Tally
from fourfold.errors import Choice, InputError
from fourfold.options import Options

_BATCH = 2**14


class Body(Source):
    """Making one asks about any line that the first and last rows put in doubt."""

    def __init__(
        self, medium: Medium, outline: Outline, ends: Ends, places: Mapping[Role, int], options: Options
    ) -> None:
        self.medium, self.outline, self.places, self.options = medium, outline, places, options
        self.clutter: list[Skipped] = []
        lines, self.is_whole = ends
        self.sample = list(map(outline.fitted, outline.rows(lines, self.clutter)))
        list(self._vetted(lines))  # Its refusal comes before any question.
        self.sifter = Sifter(medium, outline, places, self.sample)
        if not outline.skips.is_final:
            self.sifter.drop_notes(self.clutter)
            marks = self._marks(self._signs(self.sifter.rows))
            declared = (*options.classes, *options.positive, *options.ignore)
            self.sifter.ask(self.clutter, marks, declared, self.is_whole)
        self.sample, self.dropped = self.sifter.rows, self.sifter.dropped

    def tally(self) -> Tally:
        route = self._route()
        tally = route.tally()
        self._account_for(route)
        self.sifter.ask_about_totals_between(tally)
        self.sifter.ask_once_counted(tally)
        return tally

    def batches(self) -> Iterator[Batch]:
        self.sifter.ask_about_totals_between()
        route, strays = self._route(), self.sifter.strays
        seen: list[Tally] = []
        for batch in route.batches():
            if strays:
                seen = [merged([*seen, count_rows({role: batch[role] for role in strays.labels})])]
            yield batch
        self._account_for(route)
        for tally in seen:
            self.sifter.ask_once_counted(tally)

    def _route(self) -> Source:
        """The quick route if there is one and it accounts for every line, or else one line at a time."""
        signs = self._signs(self.sample)

        def line_by_line() -> Source:
            for role in self._unsettled(signs):
                signs[role] = Signs.of(row.cells[self.places[role]] for row in self.every_row([]))
            return _Parsed(self, self._marks(signs))

        return QuickOrElse(self._scan(signs), line_by_line)

    def _account_for(self, route: Source) -> None:
        """The quick route starts at the first row, so it does not see the clutter over that."""
        self.rows, self.skipped = route.rows, sorted({*self.outline.above, *self.clutter, *route.skipped})

    def _scan(self, signs: Mapping[Role, Signs]) -> Source | None:
        """It is for a long run of rows with nothing among them but blank lines."""
        if self.is_whole or self.dropped or not self.sample:
            return None
        start = self.sample[0].number
        if self.outline.skips.reach_past(start):
            return None
        if any(each.line > start and each.why != BLANK for each in self.clutter):
            return None
        return self.medium.scan(
            Request(self.outline, start, self.places, self._marks(signs), self._unsettled(signs))
        )

    def _unsettled(self, signs: Mapping[Role, Signs]) -> dict[Role, bool]:
        if self.is_whole or self.options.decimal:
            return {}
        return {role: each.has_open_point for role, each in signs.items() if not each.marks.decimal}

    def _marks(self, signs: Mapping[Role, Signs]) -> dict[Role, Marks]:
        if self.options.decimal:
            return dict.fromkeys(signs, Marks.of((), self.options.decimal))
        return marks_of(signs, self.medium.delimiter == ";")

    def every_row(self, skipped: list[Skipped]) -> Iterator[Line]:
        """Every row of data, with a cell for each name. The other lines are added to `skipped`."""
        width, dropped = len(self.outline.names), self.dropped
        for line in self.outline.rows(self._vetted(self.medium.lines(self.outline)), skipped):
            if line.number in dropped:
                skipped.append(Skipped(line.number, dropped[line.number]))
            else:
                yield line if len(line.cells) == width else self._fitted(line)

    def _vetted(self, lines: Iterable[Line]) -> Iterable[Line]:
        """With several files, a line that is skipped for the sake of one must not be a row of another."""
        data, skips = self.options.data, self.outline.skips
        if not skips.runs or not isinstance(data, list | tuple) or len(data) == 1:
            return lines
        labels = [self.places[role] for role in holding(Content.LABELS, self.places)]
        seen = {row.cells[at] for row in self.sample for at in labels}

        def is_data(line: Line) -> bool:
            cells = self.outline.fitted(line).cells
            return all(
                cells[at] in seen if at in labels else is_number(cells[at]) for at in self.places.values()
            )

        return skips.refuse_data(lines, is_data, self.outline.noun)

    def _fitted(self, line: Line) -> Line:
        width, delimiter = len(self.outline.names), self.medium.delimiter
        if any(map(is_filled, line.cells[width:])):
            mend = f"Put quotes round any value that holds a {delimiter!r}."
        elif delimiter == " ":
            mend = "Where spaces part the values, write NA for a missing one."
        else:
            return self.outline.fitted(line)
        skip = self.outline.skips.spelt_with([line.number])
        raise InputError(
            f"line {line.number:,} has {len(line.cells)} fields, but the table has {width}. {mend} "
            f"If the line is not data, give `--skip {skip}`.",
            "skip",
            [Choice("Leave it out", {"skip": skip})],
        )

    def _signs(self, rows: Sequence[Line]) -> dict[Role, Signs]:
        numeric = holding(Content.NUMBERS, self.places)
        return {role: Signs.of(row.cells[self.places[role]] for row in rows) for role in numeric}


class _Parsed(Source):
    """The rows, one line at a time."""

    def __init__(self, body: Body, marks: Mapping[Role, Marks]) -> None:
        self.body, self.marks = body, marks

    def batches(self) -> Iterator[Batch]:
        self.rows, self.skipped = 0, list[Skipped]()
        rows = self.body.every_row(self.skipped)
        while True:
            chunk = [row.cells for row in islice(rows, _BATCH)]
            self.rows += len(chunk)
            batch: dict[Role, Any] = {
                role: [row[at] for row in chunk] for role, at in self.body.places.items()
            }
            self.body.medium.refuse_unusable(batch.values())
            yield batch | {
                role: as_numbers(batch[role], role.name, marks) for role, marks in self.marks.items()
            }
            if len(chunk) < _BATCH:
                return
