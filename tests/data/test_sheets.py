"""A workbook's cells are read as a person sees them."""

import io
import struct
import zipfile

import pandas as pd
import pytest
from workbooks import workbook

import fourfold as ff
from fourfold.data.files.opening import opened
from fourfold.data.files.sheets import UNCALCULATED, sheets

TABLE = {"A1": "actual", "B1": "predicted", "A2": 1, "B2": 1, "A3": 0, "B3": 1}
CELLS = (1, 1, 0, 0)


def edited(book, old, new, member="xl/worksheets/sheet1.xml"):
    """The workbook with its XML as another program would write it."""
    with zipfile.ZipFile(io.BytesIO(book)) as source, zipfile.ZipFile(saved := io.BytesIO(), "w") as copy:
        assert old in source.read(member)
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new) if name == member else source.read(name))
    return saved.getvalue()


def rows_of(path):
    with opened(path, None) as file:
        [(_, rows)] = sheets(file, None)
    return rows


def test_rows_keep_their_numbers_and_errors_their_text(write):
    path = write(workbook(Data={"B3": "a", "C3": "#DIV/0!", "C4": 2}))
    assert rows_of(path) == [["", ""], ["", ""], ["a", "#DIV/0!"], ["", 2]]


@pytest.mark.parametrize("cell", ["#DIV/0!", "=2+3"])
def test_a_matrix_cell_with_no_number_is_not_zero(cell, write):
    cells = {"B1": "yes", "C1": "no", "A2": "yes", "B2": 4, "C2": cell, "A3": "no", "B3": 1, "C3": 7}
    with pytest.raises(ff.InputError):
        ff.matrix(write(workbook(Data=cells)), rows="actual")


def test_a_formula_with_no_result_matters_only_where_it_is_used(write):
    assert ff.evaluate(data=write(workbook(Data={**TABLE, "D2": "=A2=B2"}))).counts == CELLS
    with pytest.raises(ff.InputError, match="formulas whose results were never saved"):
        ff.evaluate(data=write(workbook(Data={**TABLE, "A4": 1, "B4": "=A4"})))


@pytest.mark.parametrize(
    ("cell", "recalculates", "expected"),
    [
        (b'<c r="B1"><f>A1</f><v>0</v></c>', True, UNCALCULATED),
        (b'<c r="B1"><f>A1</f><v>0</v></c>', False, 0),
        (b'<c r="B1"><f>A1</f><v>5</v></c>', True, 5),
        (b'<c r="B1"><f t="shared" si="0"/></c>', False, UNCALCULATED),
        (b'<c r="B1" t="str"><f>""</f><v></v></c>', False, ""),
        (b'<c r="B1"><v>0.30000000000000004</v></c>', False, 0.3),
        (b'<c r="B1"><v>0.12345678901234568</v></c>', False, 0.12345678901234568),
    ],
)
def test_a_cell_as_other_programs_save_it(cell, recalculates, expected, write):
    book = edited(workbook(Data={"A1": 1, "B1": 7, "C1": 1}), b'<c r="B1" t="n"><v>7</v></c>', cell)
    if not recalculates:
        book = edited(book, b'fullCalcOnLoad="1"', b"", "xl/workbook.xml")
    assert rows_of(write(book)) == [[1, expected, 1]]


def test_pandas_export_of_an_indexed_frame_loses_no_row(tmp_path):
    frame = pd.DataFrame({"actual": [1, 1, 1, 0, 0], "id": range(5), "predicted": [1, 1, 0, 0, 1]})
    frame.set_index(["actual", "id"]).to_excel(tmp_path / "a.xlsx")
    assert ff.evaluate(data=tmp_path / "a.xlsx").counts == (2, 1, 1, 1)


@pytest.mark.parametrize("far", ["CV1000000", "XFD1048576", "A1048576"])
def test_a_far_off_cell(far, write):
    assert ff.evaluate(data=write(workbook([far], Data=TABLE))).counts == CELLS
    assert ff.evaluate(data=write(workbook(Notes={"A1": "About", far: "x"}, Data=TABLE))).counts == CELLS
    with pytest.raises(ff.InputError, match=r"row 1,0.*stray cells"):
        ff.evaluate(data=write(workbook(Data={**TABLE, far: "x"})))


def test_a_table_beside_a_far_off_cell_is_not_passed_over_in_silence(write):
    path = write(workbook(May={**TABLE, "CV1000000": "x"}, June=TABLE))
    with pytest.raises(ff.InputError, match="May") as question:
        ff.evaluate(data=path)
    assert ff.evaluate(data=path, **question.value.choices[0].options).counts == CELLS


def open_document(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table")
    )
    table = f'<office:spreadsheet><table:table table:name="Data">{rows}</table:table></office:spreadsheet>'
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml", f"<office:document {spaces}><office:body>{table}</office:body></office:document>"
        )
    return saved.getvalue()


def test_an_open_document_sheets_merged_and_far_off_cells(write):
    def row(cells, times=1):
        return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'

    one = '<table:table-cell office:value-type="float" office:value="1"/>'
    merged = one.replace('"1"', '"7" table:number-rows-spanned="2"')
    start = row(merged + one) + row("<table:covered-table-cell/>" + one)
    blanks = row('<table:table-cell table:number-columns-repeated="1000"/>', 999_997)
    assert rows_of(write(open_document(start + blanks))) == [[7, 1], [7, 1]]
    with pytest.raises(ff.InputError, match=r"row 1,000,000.*stray cells"):
        rows_of(write(open_document(start + blanks + row(one))))


def test_an_xls_sheets_far_off_cell_is_refused_before_it_is_loaded(write):
    def record(kind, body):
        return struct.pack("<2H", kind, len(body)) + body

    book, sheet = (record(0x809, struct.pack("<2H12x", 0x600, part)) for part in (0x05, 0x10))
    number = record(0x203, struct.pack("<3Hd", 65535, 255, 0, 1.0))
    with pytest.raises(ff.InputError, match="row 65,536 and column 256"):
        rows_of(write(b"\xd0\xcf\x11\xe0" + book + sheet + number))
