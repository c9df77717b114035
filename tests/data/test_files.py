"""Files as people save them give the clean file's result, or a message that names the cause."""

import gzip
import io
import random
import zipfile
from contextlib import suppress

import openpyxl
import pandas as pd
import pytest
from workbooks import workbook

import fourfold as ff
from fourfold.data.files import preview
from fourfold.options import Options

CLEAN = "id,actual,predicted\n1,yes,yes\n2,yes,no\n3,no,no\n4,no,no\n"
CELLS = (1, 0, 1, 2)
HEADER, *LINES = CLEAN.splitlines()
VARIANTS = {
    "semicolons": CLEAN.replace(",", ";"),
    "bars": CLEAN.replace(",", " | "),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces after commas": CLEAN.replace(",", ",  "),
    "quotes after spaces": CLEAN.replace(",yes", ',  "yes"'),
    "capitals": CLEAN.upper(),
    "mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "no last line end": CLEAN.strip(),
    "title": "Actual and predicted results\n\nRun 4, day 2\n" + CLEAN,
    "title and CRLF": ("\nResults,,\n\n,,\n" + CLEAN).replace("\n", "\r\n"),
    "title after a mark": "\ufeff\n\nResults\n" + CLEAN,
    "title on two lines": '"Results\nof run 4",,\n' + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "blank rows": CLEAN.replace("\n", "\n\n,,\n , ,\n"),
    "lines of spaces": CLEAN.replace("\n", "\n  \n"),
    "repeated header": "\n".join([HEADER, *LINES[:2], "\ufeff" + HEADER.title(), *LINES[2:]]),
    "repeated header, untidy": "\n".join([HEADER, *LINES[:2], HEADER + "\r", *LINES[2:]]),
    "trailing separators": CLEAN.replace("o\n", "o,,\n"),
    "inch marks": CLEAN.replace("1,", '5" nail,').replace("4,", '3" nail,'),
    "quoted line break": CLEAN.replace("2,", '"two\nlines, ""quoted""",'),
    "long field": CLEAN.replace("2,", "x" * 3_000_000 + ","),
    "hash": CLEAN.replace("2,", "#2,"),
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("packed", [False, True])
def test_a_variant_gives_the_clean_result(variant, packed, write):
    content = VARIANTS[variant].encode()
    report = ff.evaluate(data=write(gzip.compress(content) if packed else content))
    assert (report.counts, report.left_out[:2]) == (CELLS, (0, 0))


@pytest.mark.parametrize(
    "variant", ["title and CRLF", "blank rows", "repeated header", "repeated header, untidy"]
)
def test_variants_hold_when_rows_are_streamed(variant, write):
    report = ff.evaluate(data=write(VARIANTS[variant]), weight="id")
    assert (report.counts, report.left_out[:2]) == ((1, 0, 2, 7), (0, 0))


def test_a_fault_far_down_loses_no_row(write):
    rows = "1,yes,yes\n" * 200_000 + '2,no,"no"\r\n3,no\n' + "4,no,yes\n" * 70_000
    report = ff.evaluate(data=write(f"{HEADER}\n{rows}"))
    assert (report.counts, report.left_out.predicted) == ((200_000, 70_000, 0, 1), 1)


def test_rows_without_labels_are_counted(write):
    assert ff.evaluate(data=write(CLEAN + "5,,\n6,yes,\n,,\n")).left_out[:2] == (1, 1)


def test_a_note_under_the_table_is_no_class(write):
    report = ff.evaluate(data=write("actual,predicted\nyes,yes\nno,yes\n\nExported on Monday\n"))
    assert (report.counts, sum(report.left_out[:2])) == ((1, 1, 0, 0), 0)


def test_labels_may_be_the_columns_names(write):
    assert ff.evaluate("a", "b", data=write("a,b\na,a\na,b\nb,b\n"), header=1).total == 3


@pytest.mark.parametrize("name", ["a[1].csv", "a'b.csv", "k=v.csv", "a{1,2}.csv", "a.parquet", "été"])
def test_a_files_name_is_only_a_name(name, write):
    write("actual,predicted\n1,1\n", "a1.csv")
    assert ff.evaluate(data=write(CLEAN, name)).counts == CELLS


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("Title\n" + CLEAN + '"x\ny",no,no\n5,a,no,no\n', "line 9 has 4 fields"),
        (CLEAN + '"5,yes,no\n6,no,no\n', "line 6 opens a quote"),
        ("", "empty"),
        ("a;b\n1;0\n", 'columns are "a" and "b"'),
        ("label,pred_a,pred_b\ntrue,predator,x\n", "`predicted`"),
        (gzip.compress(CLEAN.encode() * 9)[:-9], "cut short"),
        (b"PAR1 and no more", "cannot be read"),
        (b"PK\x03\x04 and no more", "cut short"),
        ('{"actual": 1, "predicted": 1}\n{"actual": 1, "pred', "cannot be read"),
        ('{"actual": 1, "predicted": 1}\n{"Actual": 1, "predicted": 1}', "actual"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(content, says, write):
    with pytest.raises(ff.InputError, match=f"rows.csv.*{says}"):
        ff.evaluate(data=write(content))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text", ["actual,predicted\né,é\nb,é\n", '{"actual":"é","pred":"é"}\n{"actual":"b","pred":"é"}']
)
def test_other_encodings_on_request(encoding, text, write):
    assert ff.evaluate(data=write(text.encode(encoding)), encoding=encoding, positive="é").counts == (
        1,
        1,
        0,
        0,
    )


def test_a_workbook_finds_its_sheet_or_asks(write):
    rows = [
        ["Results"],
        [],
        [None, "Actual", "Predicted"],
        [None, True, 1],
        [],
        [None, False, 1.0],
        [None, True, "#N/A"],
    ]
    path = write(workbook(notes=[["About"]], run=rows), "a.xlsx")
    report = ff.evaluate(data=path)
    assert (report.counts, report.left_out.predicted) == ((1, 1, 0, 0), 1)
    assert preview(path, Options(), {}).parts == ["notes", "run"]
    path = write(workbook(one=rows, two=rows[:4]), "b.xlsx")
    with pytest.raises(ff.InputError, match=r'"one" and "two".*sheet'):
        ff.evaluate(data=path)
    assert ff.evaluate(data=path, sheet="TWO").total == 1


def test_a_workbook_with_a_cell_in_the_far_corner_is_refused(write):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "actual"
    book.save(saved := io.BytesIO())
    assert zipfile.is_zipfile(saved)
    with pytest.raises(ff.InputError, match="cells"):
        ff.evaluate(data=write(saved.getvalue(), "a.xlsx"))


def test_damaged_files_give_a_report_or_a_message(write):
    rng, frame = random.Random(0), pd.read_csv(io.StringIO(CLEAN))
    seeds = [each.encode() for each in (VARIANTS["title"], VARIANTS["quoted line break"])]
    seeds += [frame.to_parquet(), frame.to_json(orient="records").encode(), gzip.compress(CLEAN.encode())]
    seeds += [workbook(run=[HEADER.split(","), [1, 1, 1]]), b",a,b\na,1,2\nb,3,4\nTotal,4,6\n"]
    answered = 0
    for _ in range(250):
        content = bytearray(rng.choice(seeds))
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(content) + 1)
            content[place : place + rng.choice([0, 1, 5, 10**6])] = rng.choice(
                [b'"', b",", b"\n", b"\r", b"\0", b"\xff", b"9", b""]
            )
        path = write(bytes(content))
        with suppress(ff.InputError):
            answered += bool(str(ff.evaluate(data=path)))
        with suppress(ff.InputError):
            answered += bool(str(ff.matrix(path, rows="actual")))
    assert answered > 20


def test_a_long_file_of_scores_and_groups(write):
    lines = (f"{'yes' if row % 3 else 'no'};{row % 7},5;{row % 2 or ''}\n" for row in range(300_000))
    path = write("actual;risk;site\n" + "".join(lines))
    report = ff.evaluate(data=path, score="risk", threshold=4, by="site")
    expected = sum(row % 2 and row % 3 and row % 7 >= 4 and 1 for row in range(300_000))
    assert (list(report.groups), report.groups[1].counts.tp) == (["1", "(missing)"], expected)


def test_a_column_of_scores_is_refused_as_predictions(write):
    with pytest.raises(ff.InputError, match="score"):
        ff.evaluate(data=write("actual,predicted\n" + "".join(f"1,0.{row}1\n" for row in range(250_000))))
