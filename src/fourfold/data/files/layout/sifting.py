"""Lines that have the form of data but may not be. The certain are dropped, and the rest asked about."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from fourfold.data.amounts import Marks
from fourfold.data.files.candidates import Line
from fourfold.data.files.layout import footers
from fourfold.data.files.layout.cells import is_filled
from fourfold.data.files.layout.medium import Medium
from fourfold.data.files.layout.outline import Outline
from fourfold.data.files.layout.strays import Strays, ellipses
from fourfold.data.files.layout.totals import Totals
from fourfold.data.naming import names_a_prediction, names_two_roles
from fourfold.data.receipt import BLANK, Skipped
from fourfold.data.roles import ACTUAL, COUNT, MEASURED, PREDICTED, Role
from fourfold.data.tally import Tally
from fourfold.numbers.typed import Mark
from fourfold.spelling import spelt
from fourfold.words import listed

_TOTAL = "total"
_MOST_HINTS = 100


class Sifter:
    """`rows` are the first and last rows, less those `dropped`. `strays` wait for the labels' counts."""

    def __init__(
        self, medium: Medium, outline: Outline, places: Mapping[Role, int], rows: list[Line]
    ) -> None:
        self.medium, self.outline, self.places, self.rows = medium, outline, places, rows
        self.labels = [at for role, at in places.items() if role.name in (ACTUAL.name, PREDICTED.name)]
        self.dropped: dict[int, str] = {}
        self.strays: Strays | None = None

    def drop_notes(self, clutter: Sequence[Skipped]) -> None:
        notes = footers.notes(self.rows, {each.line for each in clutter if each.why in (BLANK, "markup")})
        self._drop({row.number: "a note" for row in notes})

    def ask(
        self, clutter: Sequence[Skipped], marks: Mapping[Role, Marks], declared: Iterable[str], is_whole: bool
    ) -> None:
        """Drop the totals that are certain, and ask about whatever else is unlike a row."""
        decimals = {self.places[role]: each.decimal for role, each in marks.items()}
        sample = self.rows if is_whole else sorted([*self.rows, *self._totals_between()])
        totals = Totals(self.places, decimals).find(sample, self._every_row())
        if totals.doubt:  # A grand total stands or falls with the lines in doubt.
            totals.doubt.update(totals.certain)
        else:
            self._drop(totals.certain)
        strays = Strays([row for row in self.rows if row.number not in totals.doubt], self.places, declared)
        odd = [*strays.evident(), *self._summary(clutter, decimals)]
        if strays.suspects and COUNT not in self.places:
            if is_whole:
                odd += strays.lone(strays.in_sample)
            else:
                self.strays = strays
        doubts = self._unlike(odd)
        doubts.update({number: f"may be {what}" for number, what in totals.doubt.items()})
        doubts.update(dict.fromkeys(ellipses(self.rows), "stands for rows that were not printed"))
        if COUNT in self.places:
            margins = footers.margins(self.rows, self.labels, self.places[COUNT])
            doubts.update({row.number: "may be a total" for row in margins})
        self._ask(doubts)

    def ask_once_counted(self, tally: Tally) -> None:
        """Ask about lone rows at the edges, and about another header anywhere, as when files were joined."""
        odd = self.strays.lone(tally) if self.strays else []
        predictions = tally.keys[PREDICTED].labels if PREDICTED in tally.keys else ()
        if not self.outline.skips.is_final and any(names_a_prediction(spelt(each)) for each in predictions):
            for row in self._every_row():
                if names_two_roles([spelt(row.cells[at]) for at in self.labels]):
                    odd.append(row)
        self._ask(self._unlike(odd))

    def _summary(self, clutter: Sequence[Skipped], decimals: Mapping[int, Mark | None]) -> list[Line]:
        blank_lines = {each.line for each in clutter if each.why == BLANK}
        found = list(footers.set_apart(self.rows, blank_lines, self.outline.top.used, self.labels))
        if decimals and not self.labels:
            found += footers.statistics(self.rows)
            found += footers.with_a_mean(self.rows, self._every_row(), decimals)
        return found

    def _totals_between(self) -> list[Line]:
        """Rows between the ends that speak of a total. Among readings, nothing else would give one away."""
        if MEASURED not in self.places or not self.medium.may_mention(_TOTAL):
            return []
        seen = {row.number for row in self.rows}
        rows = (row for row in self._every_row() if row.number not in seen)
        return list(islice((row for row in rows if _TOTAL in str(row.cells).lower()), _MOST_HINTS))

    def _every_row(self) -> Iterator[Line]:
        for line in self.outline.rows(self.medium.lines(self.outline), []):
            if line.number not in self.dropped:
                yield self.outline.fitted(line)

    def _drop(self, lines: Mapping[int, str]) -> None:
        self.dropped.update(lines)
        self.rows = [row for row in self.rows if row.number not in lines]

    def _unlike(self, rows: Sequence[Line]) -> dict[int, str]:
        doubts = {}
        for number, cells in rows:
            chosen = [cells[at] for at in sorted(self.places.values()) if is_filled(cells[at])]
            doubts[number] = f"({listed(chosen or filter(is_filled, cells), 3)}) is unlike the other rows"
        return doubts

    def _ask(self, doubts: Mapping[int, str]) -> None:
        if doubts:
            raise self.outline.skips.question(doubts, self.dropped, self.outline.noun)
