"""The sheets of an .xlsx workbook."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from fourfold.data.files.surveys import Survey
from fourfold.data.files.unpacking import ZIP_FAULTS, damaged

_BLOCK = 2**22
_FILLED = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]{1,3})([0-9]{1,9})["'][^>/]*>(?!</)""")
_FORMULA = re.compile(
    rb"<(?:\w+:)?c (?P<attributes>[^>/]*)>\s*<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*</[^>]*>)\s*"
    rb"(?:<(?:\w+:)?v\b[^>]*>(?P<value>[^<]*))?"
)
_PLACE = re.compile(rb'\br="([A-Z]{1,3})([0-9]{1,9})"')


def survey(path: Path, sheet: str) -> Survey | None:
    """None is for a workbook in another format."""
    if not zipfile.is_zipfile(path):
        return None
    try:
        with zipfile.ZipFile(path) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                return None
            book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
            # A program that does not calculate writes 0 for each formula, and asks Excel to do the rest.
            distrusts_zero = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
            found = Survey()
            for xml in _whole_rows(archive, _member(archive, book, sheet)):
                _add_cells(found, xml)
                found.uncalculated += _uncalculated(xml, distrusts_zero)
            return found
    except (*ZIP_FAULTS, KeyError, ElementTree.ParseError) as error:
        raise damaged(error) from None


def _member(archive: zipfile.ZipFile, book: ElementTree.Element, sheet: str) -> str:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    entries = {entry.get("name"): entry for entry in book.iterfind("{*}sheets/{*}sheet")}
    attributes = {key.rpartition("}")[2]: value for key, value in entries[sheet].items()}
    member = "xl/" + targets[attributes["id"]].removeprefix("/").removeprefix("xl/")
    return {name.lower(): name for name in archive.namelist()}[member.lower()]


def _whole_rows(archive: zipfile.ZipFile, member: str) -> Iterator[bytes]:
    with archive.open(member) as stream:
        rest = b""
        while block := stream.read(_BLOCK):
            rows, _, rest = (rest + block).rpartition(b"row>")
            yield rows


def _add_cells(found: Survey, xml: bytes) -> None:
    if cells := _FILLED.findall(xml):
        last_row = max(map(int, {row for _, row in cells}))
        last_column = max(map(_column_number, {letters for letters, _ in cells}))
        found.add(last_row, last_column, len(cells))


def _uncalculated(xml: bytes, distrusts_zero: bool) -> Iterator[tuple[int, int]]:
    if b"f>" not in xml and b"f " not in xml:
        return
    for formula in _FORMULA.finditer(xml):
        attributes, value = formula["attributes"], formula["value"]
        is_empty_text = value is not None and b't="str"' in attributes
        has_result = bool(value) or is_empty_text
        if (not has_result or (distrusts_zero and value == b"0")) and (place := _PLACE.search(attributes)):
            yield int(place[2]), _column_number(place[1])


def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - 64) for place, letter in enumerate(reversed(letters)))
