"""An upload's files as the reader finds them, and the columns that their names suggest."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fourfold.data.columns import ColumnQuestion, Wanted, find_columns, named
from fourfold.data.files import Preview, preview
from fourfold.data.roles import Role
from fourfold.errors import InputError
from fourfold.options import RECORDS, Options
from fourfold.options.record import Topic
from fourfold.spelling import as_number, spelt
from fourfold.web.uploads.job import Job, Texts

_ABOUT_FILES = {name for name, record in RECORDS.items() if record.topic is Topic.FILE}
_UNREAD = Preview((), (), None, (), None, (), "sheet")


class UploadedTable(NamedTuple):
    """One file, with the roles that are `wanted` of it. If it cannot be read, it has a `fault`."""

    path: Path
    wanted: Wanted
    options: Options
    preview: Preview = _UNREAD
    fault: InputError | None = None

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(spelt, self.preview.names))))

    def spelling(self, name: str) -> str:
        """The name as the table has it, or nothing if it lacks it. An unread table may have any."""
        places = named(self.names, name)
        if len(places) == 1:
            return self.names[places[0]]
        return "" if self.names else name

    def guess(self, role: Role, chosen: Wanted) -> str:
        """The role's column, given those `chosen`. It is sought with the other roles wanted, then alone."""
        settled = {each: name for each, name in chosen.items() if name and self.spelling(name)}
        for together in (self.wanted, role.among(self.wanted), ()):
            wanted = {**dict.fromkeys([*together, role]), **settled}
            with suppress(ColumnQuestion):
                places = find_columns(self.preview.columns, wanted, self.options)
                return spelt(self.preview.names[places[role]])
        return ""

    def holds_numbers(self, name: str) -> bool:
        places = named(list(map(spelt, self.preview.names)), name)
        texts = [spelt(value) for place in places for value in self.preview.columns.first_values(place)]
        numbers = [text for text in texts if as_number(text.replace(",", ".").removesuffix("%")) is not None]
        return 2 * len(numbers) > len(texts)


def read_table(job: Job, path: Path, wanted: Wanted, given: Texts) -> UploadedTable:
    """A matrix, of which no columns are `wanted`, has a reader of its own."""
    reading = {name: given[name][-1] for name in given.keys() & _ABOUT_FILES}
    table = UploadedTable(path, wanted, Options())
    try:
        table = UploadedTable(
            path, wanted, Options.read({**reading, "data": path, "truth": job.truth}, RECORDS)
        )
        return table._replace(preview=preview(path, table.options, wanted)) if wanted else table
    except InputError as fault:
        return table._replace(fault=fault)


def shared_names(tables: Sequence[UploadedTable]) -> list[str]:
    return [name for name in tables[0].names if all(table.spelling(name) for table in tables)]
