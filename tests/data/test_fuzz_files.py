"""Whatever a file holds, it gives a report or an InputError, and so does each answer to a question."""

import gzip
import io
import json
import random
import zipfile

import numpy as np
import openpyxl
import pytest
from data.test_matrix_printouts import NAMING_THEIR_AXES, UNLABELLED, WITH_ACTUAL_ROWS
from data.test_sheets import open_document

import fourfold as ff

NAMES = ["actual", "predicted", "true", "measured", "score", "id", "n", "label", "Actual", "", "0", "a.b"]
WORDS = ["yes", "no", "Total", "Mean", "SD", "All", "NA", "", "-", "+", "...", "é", "#REF!", "TP", "# note"]
NUMBERS = [
    0,
    1,
    1,
    0,
    2,
    45,
    100,
    -1,
    0.5,
    1.004,
    1e300,
    10**20,
    "1,5",
    "1.200",
    "85%",
    "inf",
    "²",
    "٣",
    "1e999",
]
PIECES = [
    *'\n\n\r\t ,,;|""\'\\/&[]{}:.%-+=#0179\0\ufeff',
    "\r\n",
    "---",
    "```",
    "\\ud800",
    "<--",
    "→",
    "  ",
    *WORDS,
    *NAMES,
]
CALLS = [
    (ff.evaluate, {}),
    (ff.evaluate, {}),
    (ff.evaluate, {"actual": "0", "predicted": "1"}),
    (ff.evaluate, {"score": "predicted"}),
    (ff.evaluate, {"correct": "actual", "by": "id"}),
    (ff.evaluate, {"count": "n"}),
    (ff.measure, {"true": "actual", "measured": "predicted"}),
]


def cell(draw):
    return draw.choice(draw.choice([NAMES, WORDS, NUMBERS, NUMBERS]))


def table(draw):
    """A header and some rows, a few of whose cells and rows are odd."""
    names = ["actual", "predicted", *draw.sample(NAMES, draw.randint(0, 3))]
    draw.shuffle(names)
    labels = draw.choice([[0, 1], ["yes", "no"], [1, 2, 45, 0.5]])
    rows = [names, *([draw.choice(labels) for _ in names] for _ in range(draw.choice([0, 1, 2, 3, 12])))]
    for _ in range(draw.randint(0, 3)):
        row = draw.choice(rows)
        row[draw.randrange(len(row))] = cell(draw)
    for _ in range(draw.randint(0, 2)):
        odd = [cell(draw) for _ in range(draw.choice([0, 1, len(names), len(names), len(names) + 1]))]
        rows.insert(draw.choice([0, len(rows), draw.randint(0, len(rows))]), odd)
    return rows


def mutated(draw, text, pieces=PIECES):
    for _ in range(draw.choice([0, 1, 1, 2, 5])):
        start = draw.randint(0, len(text))
        stop = start + draw.choice([0, 0, 1, 1, 3, 12, len(text)])
        copy = text[draw.randint(0, len(text)) :][: draw.choice([4, 40])]
        text = text[:start] + draw.choice([text[:0], copy, *draw.choices(pieces, k=3)]) + text[stop:]
    return text


def damaged(draw, stored):
    return mutated(draw, stored, [draw.randbytes(draw.randint(1, 2)), b"9", b"\0", b"-", b"(", b","])


def delimited(draw):
    delimiter = draw.choice([",", ",", ";", "\t", "|", " "])
    lines = [delimiter.join(map(str, row)) for row in table(draw)]
    if draw.random() < 0.03:
        lines[2:2] = lines[1:2] * 1300
    text = mutated(draw, draw.choice(["\n", "\n", "\r\n", "\r"]).join(lines))
    stored = text.encode(draw.choice([*["utf-8"] * 8, "utf-16", "cp1252"]), "replace")
    return damaged(draw, gzip.compress(stored, mtime=0)) if draw.random() < 0.05 else stored


def nested(draw, depth=3):
    size = draw.randint(0, 3)
    match draw.randrange(4) if depth else None:
        case 0:
            return [nested(draw, depth - 1) for _ in range(size)]
        case 1:
            return {draw.choice(NAMES): nested(draw, depth - 1) for _ in range(size)}
        case _:
            return draw.choice([None, True, cell(draw), cell(draw)])


def document(draw):
    names, *rows = table(draw)
    rows = [[nested(draw) if draw.random() < 0.05 else each for each in row] for row in rows]
    records = [dict(zip(map(str, names), row, strict=False)) for row in rows]
    columns = {str(name): [record.get(name) for record in records] for name in names}
    by_row = {name: dict(enumerate(values)) for name, values in columns.items()}
    split = {"columns": names, "index": names, "data": rows}
    counts = {name: nested(draw, 1) for name in ("tp", "fp", "fn", "tn")}
    crossed = {name: {other: draw.choice(NUMBERS) for other in "ab"} for name in "ab"}
    value = draw.choice(
        [records, columns, by_row, dict(enumerate(records)), split, [names, *rows], rows, counts, crossed]
    )
    value = draw.choice([value, value, [value], {"run": value, "labels": nested(draw)}, nested(draw)])
    text = "\n".join(map(json.dumps, records)) if draw.random() < 0.1 else json.dumps(value)
    return (mutated(draw, text) if draw.random() < 0.3 else text).encode()


def workbook(draw):
    book = openpyxl.Workbook()
    for sheet in [book.active, book.create_sheet()][: draw.choice([1, 1, 2])]:
        for row in table(draw):
            sheet.append(["=1+1" if draw.random() < 0.02 else each for each in row])
        if draw.random() < 0.3:
            sheet.merge_cells(draw.choice(["A1:B1", "A2:A4", "B3:D30", "H9:I12"]))
    book.save(whole := io.BytesIO())
    spoilt = draw.choice(
        [None, *["xl/worksheets/sheet1.xml"] * 3, "xl/workbook.xml", "xl/_rels/workbook.xml.rels"]
    )
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(saved := io.BytesIO(), "w") as copy:
        for name in source.namelist():
            stored = source.read(name)
            copy.writestr(zipfile.ZipInfo(name), damaged(draw, stored) if name == spoilt else stored)
    return saved.getvalue()


def ods(draw):
    def element(tag, inside, attributes=""):
        if draw.random() < 0.05:
            name = draw.choice(["rows-repeated", "columns-repeated", "rows-spanned"])
            attributes += f' table:number-{name}="{draw.choice([*NUMBERS, 10**6])}"'
        return f"<table:table-{tag} {attributes}>{inside}</table:table-{tag}>"

    def stored(value):
        if draw.random() < 0.02:
            return 'table:formula="of:=1+1"'
        if isinstance(value, str):
            return f'office:value-type="string" office:string-value="{value}"'
        return f'office:value-type="float" office:value="{value}"'

    rows = ("".join(element("cell", "", stored(each)) for each in row) for row in table(draw))
    xml = "".join(element("row", cells) for cells in rows)
    return open_document(mutated(draw, xml) if draw.random() < 0.2 else xml)


def array(draw):
    shape = draw.choice([(), (0,), (3,), (2, 2), (3, 3), (12, 2), (2, 0), (2, 2, 2)])
    values = np.array(draw.choices([0, 1, 1, 2, 45], k=int(np.prod(shape)))).reshape(shape)
    kind = draw.choice(["?", "i1", ">i8", "u8", "f2", "f8", "g", "c8", "U3", "S3", "M8[s]", "m8[s]", "O"])
    fields = [
        ("actual", kind),
        ("predicted", draw.choice([kind, "f4"]), draw.choice([(), (), (2,)])),
        ("id", kind),
    ]
    np.save(saved := io.BytesIO(), values.astype(draw.choice([kind, fields])))
    return damaged(draw, saved.getvalue()) if draw.random() < 0.5 else saved.getvalue()


def printout(draw):
    text = draw.choice([*NAMING_THEIR_AXES.values(), *WITH_ACTUAL_ROWS.values(), *UNLABELLED.values()])
    lines = text.split("\n")
    if draw.random() < 0.3:
        lines.insert(draw.randint(0, len(lines)), lines.pop(draw.randrange(len(lines))))
    return mutated(draw, "\n".join(lines), [*PIECES, *map(str, NUMBERS)]).encode()


def matrix(data, **options):
    return ff.matrix(data, **options)


def outcome(draw, call, **options):
    """What comes of answering a few questions at random."""
    for _ in range(3):
        try:
            report = call(**options)
            assert json.loads(report.render("json"))["format"] == 1
            return "report"
        except ff.InputError as error:
            if not error.choices:
                break
            options.update(draw.choice(error.choices).options)
    return "refusal"


@pytest.mark.parametrize(
    ("make", "files", "as_matrix"),
    [
        (delimited, 100, 0.2),
        (document, 80, 0.4),
        (workbook, 25, 0.2),
        (ods, 50, 0.2),
        (array, 120, 0.3),
        (printout, 120, 1),
    ],
)
def test_a_report_or_an_input_error(make, files, as_matrix, write):
    outcomes = set()
    for seed in range(files):
        draw = random.Random(seed)
        call, options = (matrix, {}) if draw.random() < as_matrix else draw.choice(CALLS)
        outcomes.add(outcome(draw, call, data=write(make(draw), f"seed {seed}"), **options))
    assert outcomes == {"report", "refusal"}


@pytest.mark.parametrize("kind", ["<U1", ">U1", [("actual", "U1"), ("predicted", "U1")]])
def test_an_array_of_text_with_no_such_character_is_damaged(kind, write):
    np.save(saved := io.BytesIO(), np.full((2, 2), "a").astype(kind))
    with pytest.raises(ff.InputError, match="damaged"):
        ff.matrix(write(saved.getvalue()[:-4] + b"\x7f" * 4), rows="actual")
