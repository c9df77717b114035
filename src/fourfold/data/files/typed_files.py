"""Files whose columns carry their own names and types."""

from collections.abc import Iterator

from fourfold.data.columns import ColumnQuestion, Wanted, find_columns
from fourfold.data.files import arrow, json_files, npy, parquet
from fourfold.data.files.opening import File, Kind
from fourfold.data.receipt import Receipt
from fourfold.data.sources import Batch, Source
from fourfold.data.tally import Tally
from fourfold.errors import Choice, InputError
from fourfold.options import Options
from fourfold.words import listed, quoted

READERS = {
    Kind.JSON: json_files.candidates,
    Kind.PARQUET: parquet.candidates,
    Kind.ARROW: arrow.candidates,
    Kind.NPY: npy.candidates,
}


class TypedFile(Source):
    """The one table in the file that has the columns."""

    def __init__(self, file: File, wanted: Wanted, options: Options) -> None:
        fitting, questions = {}, {}
        for table in READERS[file.kind](file, options):
            try:
                fitting[table] = find_columns(table.names, wanted)
            except ColumnQuestion as question:
                questions[question] = len(table.names) * len(table.first_rows)
        if not fitting:
            raise max(questions, key=questions.__getitem__)
        if len(fitting) > 1:
            parts = [str(table.part) for table in fitting]
            raise InputError(
                f"Several lists have these columns. Choose from {listed(parts, 20)} with `--records`.",
                "records",
                [Choice(quoted(part), {"records": part}) for part in parts],
            )
        [(table, places)] = fitting.items()
        self.source = table.source(places)
        self.receipts = [Receipt({role: table.names[place] for role, place in places.items()})]

    def batches(self) -> Iterator[Batch]:
        yield from self.source.batches()

    def tally(self) -> Tally:
        return self.source.tally()
