"""The start of each file as it was read, and the menus that say where its table is."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from fourfold.data.files.opening import Kind, opened
from fourfold.data.files.sheets import sheets
from fourfold.data.matrices.sources import Page, contents
from fourfold.data.receipt import Receipt
from fourfold.errors import InputError
from fourfold.spelling import spelt
from fourfold.web.uploads.job import Excerpt, Menu, ShownLine
from fourfold.web.uploads.tables import UploadedTable
from fourfold.words import shortened

_MOST_ROWS = 4
_MOST_SKIPPED = 6
_MOST_COLUMNS = 8
_MOST_RAW_LINES = 14
_LAST_HEADER = 50
_CELL_WIDTH, _LINE_WIDTH = 24, 100


def excerpt(table: UploadedTable, uses: Mapping[str, str], receipt: Receipt | None) -> Excerpt:
    """`uses` says what each chosen column is for. Only a `receipt` knows of lines skipped further down."""
    found = table.preview
    if not table.names:
        return _uncut(table, receipt)
    names = list(map(spelt, found.names))
    places = sorted(range(len(names)), key=lambda place: names[place] not in uses)
    places = sorted(places[: max(_MOST_COLUMNS, min(len(uses), 2 * _MOST_COLUMNS))])

    def cut(cells: Sequence[object]) -> list[str]:
        return [shortened(spelt(cells[place]), _CELL_WIDTH) for place in places]

    whys = dict([*found.skipped, *(receipt.skipped if receipt else ())])
    rows = [row for row in found.first_rows if row.number not in whys][:_MOST_ROWS]
    lines = [ShownLine(found.header_line, cut(names), is_header=True)]
    lines += [ShownLine(row.number, cut(row.cells)) for row in rows]
    if whys:
        raw = _raw_lines(table, found.part)
        shown = _ends(sorted(whys), _MOST_SKIPPED)
        lines += [ShownLine(number, _as_text(raw.get(number, ())), why=whys[number]) for number in shown]
    lines.sort(key=lambda line: line.number or 0)
    noun = "Line" if found.part is None and found.header_line else "Row"
    shown_uses = [uses.get(names[place], "") for place in places]
    return Excerpt(table.path.name, noun, shown_uses, lines, len(names) - len(places))


def place_menus(table: UploadedTable, offered: Collection[str], receipt: Receipt | None) -> dict[str, Menu]:
    """The menus of the sheets or lists of records, and of the lines that could be the header."""
    found, menus = table.preview, {}
    parts, part = list(found.parts), found.part
    if not table.names:
        parts, part = _sheet_names(table), _sheet_of(table, receipt)
    if len(parts) > 1:
        menus[found.part_option] = Menu(parts, found=(receipt and receipt.sheet) or part or "")
    has_lines = found.header_line or table.options.header or table.names in ([], ["1"])
    if has_lines and "header" in offered:
        last = found.first_rows[-1].number if found.first_rows else _LAST_HEADER
        numbers = list(map(str, range(1, min(last, _LAST_HEADER) + 1)))
        header = str(found.header_line or "none") if table.names else ""
        menus["header"] = Menu(["none", *numbers], found=header)
    return menus


def _uncut(table: UploadedTable, receipt: Receipt | None) -> Excerpt:
    """The lines as they stand, for a matrix or for a file in which no table was found."""
    sheet = _sheet_of(table, receipt)
    raw = _raw_lines(table, sheet)
    whys = dict(receipt.skipped) if receipt else {}
    header = receipt.header_line if receipt else None
    numbers = [number for number, cells in raw.items() if any(map(spelt, cells))]
    scored = [number for number in numbers if number not in whys]
    shown = sorted([*scored[:_MOST_RAW_LINES], *_ends(sorted(whys.keys() & numbers), _MOST_SKIPPED)])
    width = min(max((len(raw[number]) for number in shown), default=0), _MOST_RAW_LINES)
    lines = []
    for number in shown:
        cells = _as_text(raw[number])
        if number not in whys and len(raw[number]) > 1:
            cells = [shortened(spelt(cell), _CELL_WIDTH) for cell in raw[number][:width]]
        lines.append(ShownLine(number, cells, number == header, whys.get(number, "")))
    return Excerpt(table.path.name, "Line" if sheet is None else "Row", [""] * width, lines)


def _raw_lines(table: UploadedTable, sheet: str | None) -> dict[int, Sequence[object]]:
    """The first lines of a text, cut only at tabs, or the rows of a sheet, by their numbers."""
    with suppress(InputError), opened(table.path, table.options.encoding) as file:
        if file.kind is Kind.TEXT:
            lines = re.split(r"\r\n|\r|\n", file.head)
            return {number: line.split("\t") for number, line in enumerate(lines, 1)}
        if file.kind is Kind.WORKBOOK and sheet is not None:
            for _, rows in sheets(file, sheet):
                return dict(enumerate(rows, 1))
    return {}


def _sheet_of(table: UploadedTable, receipt: Receipt | None) -> str | None:
    """The sheet that was named, or the one that a matrix is read from."""
    if receipt:
        return receipt.sheet
    if table.options.sheet is None and not table.wanted:
        with suppress(InputError), opened(table.path, table.options.encoding) as file:
            if file.kind is Kind.WORKBOOK:
                page: Page = contents(file, table.options)
                return page.sheet
    return table.options.sheet


def _sheet_names(table: UploadedTable) -> list[str]:
    with suppress(InputError), opened(table.path, table.options.encoding) as file:
        if file.kind is Kind.WORKBOOK:
            return [name for name, _ in sheets(file, None)]
    return []


def _as_text(cells: Sequence[object]) -> list[str]:
    texts = [cell if isinstance(cell, str) else spelt(cell) for cell in cells]
    return [shortened("  ".join(filter(None, texts)), _LINE_WIDTH)]


def _ends(numbers: list[int], most: int) -> list[int]:
    return numbers if len(numbers) <= most else [*numbers[: most // 2], *numbers[-most // 2 :]]
