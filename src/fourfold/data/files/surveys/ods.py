"""The sheets of an OpenDocument workbook."""

import zipfile
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from fourfold.data.files.surveys import Survey
from fourfold.data.files.unpacking import ZIP_FAULTS, damaged

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


def surveys(path: Path) -> dict[str, Survey]:
    """One for each sheet, by name. A workbook in another format has none."""
    if not zipfile.is_zipfile(path):
        return {}
    try:
        with zipfile.ZipFile(path) as archive:
            if "content.xml" not in archive.namelist():
                return {}
            with archive.open("content.xml") as content:
                return _surveys_in(content)
    except (*ZIP_FAULTS, ElementTree.ParseError) as error:
        raise damaged(error) from None


def _surveys_in(content: IO[bytes]) -> dict[str, Survey]:
    found = {}
    sheet, rows = Survey(), 0
    for _, element in ElementTree.iterparse(content):
        if element.tag == f"{_TABLE}table-row":
            rows += _number(element, "rows-repeated")
            _add_row(sheet, element, rows)
            element.clear()
        elif element.tag == f"{_TABLE}table":
            found[element.get(f"{_TABLE}name", "")] = sheet
            sheet, rows = Survey(), 0
    return found


def _add_row(sheet: Survey, row: ElementTree.Element, number: int) -> None:
    """A cell that is repeated counts once, as it takes up no more of the file."""
    column = 0
    for cell in row:
        column += _number(cell, "columns-repeated")
        has_value = _VALUE_TYPE in cell.attrib
        if has_value or f"{_TABLE}formula" in cell.attrib:
            sheet.add(number, column)
            if not has_value and not len(cell):
                sheet.uncalculated.append((number, column))
            if (height := _number(cell, "rows-spanned")) > 1:
                sheet.merges.append(((number - 1, column - 1), (number + height - 2, column - 1)))


def _number(element: ElementTree.Element, name: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{name}", 1)))
