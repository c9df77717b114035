"""Reading the chosen columns of one file after another, with a receipt for each."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any

from fourfold.data.clusters import Variety, default_column
from fourfold.data.coded import length
from fourfold.data.columns import Wanted, named
from fourfold.data.counting import merged
from fourfold.data.files.candidates import Candidate
from fourfold.data.files.choosing import candidates_in, chosen
from fourfold.data.files.misreading import Spellings, refuse_misread
from fourfold.data.files.opening import File, Kind, is_pipe, name_of, opened
from fourfold.data.files.varieties import is_numbering, variety_of
from fourfold.data.harness_filters import ask_about_filters
from fourfold.data.receipt import Receipt
from fourfold.data.roles import CLUSTER, COUNT, Role
from fourfold.data.sources import Batch, Source
from fourfold.data.tally import Tally
from fourfold.data.unused_counts import ask_about_counts
from fourfold.errors import InputError
from fourfold.options import Options
from fourfold.words import quoted


class Files(Source):
    """Several files as one. Each has its own kind, header and order of columns."""

    def __init__(self, paths: Sequence[Any], wanted: Wanted, options: Options) -> None:
        self.paths, self.wanted, self.options = paths, wanted, options
        self.encodings: list[str | None] = []
        """That of each file as it is read, or None if it leaves no doubt."""
        self._varieties: dict[str, Variety] = {}

    def batches(self) -> Iterator[Batch]:
        self.receipts, self.encodings = [], []
        for path in self.paths:
            with self._source(path) as (source, receipt):
                rows = 0
                for batch in source.batches():
                    rows += length(next(iter(batch.values())))
                    yield batch
                self._keep(receipt._replace(rows=rows), source)

    def tally(self) -> Tally:
        self.receipts, self.encodings = [], []
        return merged(self._tallies())

    def _tallies(self) -> Iterator[Tally]:
        spellings = []
        for path in self.paths:
            with self._source(path) as (source, receipt):
                tally = source.tally()
                rows = source.rows if COUNT in self.wanted else int(tally.cases.sum())
                self._keep(receipt._replace(rows=rows), source)
            spellings.append(Spellings.of(quoted(receipt.file), self.encodings[-1], tally.keys.values()))
            yield tally
        refuse_misread(spellings)

    @contextmanager
    def _source(self, path: Any) -> Iterator[tuple[Source, Receipt]]:
        with opened(path, self.options.encoding) as file:
            table, places = chosen(candidates_in(file, self.options), self.wanted, self.options)
            self.encodings.append(None if file.is_unicode else file.encoding)
            ask_about_filters(table.names, lambda at: list(table.values(at)), places.values())
            if self.options.cluster is None:
                places = {**places, **self._default_cluster(file, table, places, path)}
            source = table.source(places)
            ask_about_counts(table.columns, places, self.options)
            columns = {role: table.names[place] for role, place in places.items()}
            sheet = table.part if file.kind is Kind.WORKBOOK else None
            yield source, Receipt(columns, name_of(path), sheet, table.header_line)

    def _default_cluster(
        self, file: File, table: Candidate, places: Mapping[Role, int], path: Any
    ) -> dict[Role, int]:
        """Each run may be in a file of its own, so a column is judged along with its namesakes."""

        def whole_variety(place: int) -> Variety:
            name = table.names[place]
            if len(self.paths) == 1 and is_numbering(table, place):
                return Variety.of(table.columns.first_values(place))
            if name not in self._varieties:
                self._varieties[name] = variety_of(chain([(table, place)], self._namesakes(name, path)), file)
            return self._varieties[name]

        unit = default_column(table.names, table.columns.first_values, places, whole_variety)
        return {} if unit is None else {CLUSTER: unit}

    def _namesakes(self, name: str, path: Any) -> Iterator[tuple[Candidate, int]]:
        """The column of this name in each other file, while that is open. A pipe can be read only once."""
        for other in self.paths:
            if other != path and not is_pipe(other):
                with suppress(InputError), opened(other, self.options.encoding) as file:
                    table, _ = chosen(candidates_in(file, self.options), self.wanted, self.options)
                    yield from ((table, place) for place in named(table.names, name)[:1])

    def _keep(self, receipt: Receipt, source: Source) -> None:
        self.receipts = [*self.receipts, receipt._replace(skipped=tuple(source.skipped))]
