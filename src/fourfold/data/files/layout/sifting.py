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
from fourfold.data.files.layout.totals import HEADING_WORDS, Totals
from fourfold.data.naming import names_a_prediction, names_two_roles
from fourfold.data.receipt import BLANK, Skipped
from fourfold.data.roles import ACTUAL, CORRECT, COUNT, PREDICTED, Role
from fourfold.data.tally import Tally
from fourfold.numbers.typed import Mark
from fourfold.spelling import MISSING, spelt
from fourfold.words import listed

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
        self.totals_between: Totals | None = None
        """It is there if the rows between the ends are still to be searched."""

    def drop_notes(self, clutter: Sequence[Skipped]) -> None:
        notes = footers.notes(self.rows, {each.line for each in clutter if each.why in (BLANK, "markup")})
        self._drop({row.number: "a note" for row in notes})

    def ask(
        self, clutter: Sequence[Skipped], marks: Mapping[Role, Marks], declared: Iterable[str], is_whole: bool
    ) -> None:
        """Drop the totals that are certain, and ask about whatever else is unlike a row."""
        decimals = {self.places[role]: each.decimal for role, each in marks.items()}
        finder = Totals(self.places, decimals)
        totals = finder.find(self.rows, self._every_row())
        if not is_whole and not finder.headed(self.rows):
            self.totals_between = finder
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
        doubts.update(_may_be(totals.doubt))
        doubts.update(dict.fromkeys(ellipses(self.rows), "stands for rows that were not printed"))
        if COUNT in self.places:
            margins = footers.margins(self.rows, self.labels, self.places[COUNT])
            doubts.update({row.number: "may be a total" for row in margins})
        self._ask(doubts)

    def ask_about_totals_between(self, tally: Tally | None = None) -> None:
        """The search takes time, so it is spared if the labels' `tally` leaves no room for a total."""
        finder = self.totals_between
        if finder is None or (tally is not None and self._are_all_usual(tally)):
            return
        lines = self.outline.rows(self.medium.lines_with(HEADING_WORDS, self.outline), [])
        headed = (row for row in map(self.outline.fitted, lines) if finder.headed([row]))
        sample = sorted([*self.rows, *islice(headed, _MOST_HINTS)], key=lambda row: row.number)
        self._ask(_may_be(finder.find(sample, self._every_row()).doubt))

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

    def _are_all_usual(self, tally: Tally) -> bool:
        """Whether each row is one case, with labels that the first and last rows have too."""
        for role in tally.keys.keys() & {ACTUAL, PREDICTED, CORRECT}:
            usual = {spelt(row.cells[self.places[role]]) for row in self.rows} - MISSING
            if not usual.issuperset(map(spelt, tally.keys[role].labels)):
                return False
        return COUNT not in self.places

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


def _may_be(totals: Mapping[int, str]) -> dict[int, str]:
    return {number: f"may be {what}" for number, what in totals.items()}
