"""What was read, so that a report can show it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from fourfold.data.roles import Role

BLANK = "blank"


class Skipped(NamedTuple):
    """A line or sheet row that is not data. `why` follows its number, as in "row 244, a total"."""

    line: int
    why: str


class Receipt(NamedTuple):
    """One file or frame. `rows` are the rows of data, whether or not they could be scored."""

    columns: Mapping[Role, str]
    file: str | None = None
    sheet: str | None = None
    header_line: int | None = None
    rows: int | None = None
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences on anything else that was taken one way."""

    def without(self, role: Role) -> "Receipt":
        """As if the role's columns had not been read."""
        kept = {each: name for each, name in self.columns.items() if each.name != role.name}
        return self._replace(columns=kept)

    def to_dict(self) -> dict[str, Any]:
        columns: dict[str, str | list[str]] = {}
        for role in self.columns:
            names = [self.columns[each] for each in role.among(self.columns)]
            columns[role.name] = names if len(names) > 1 else names[0]
        return {
            "file": self.file,
            "sheet": self.sheet,
            "header_line": self.header_line,
            "rows": self.rows,
            "columns": columns,
            "skipped": [each._asdict() for each in self.skipped],
        }
