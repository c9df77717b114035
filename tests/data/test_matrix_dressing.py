"""A random matrix, dressed as people do, gives its own counts or a question whose advice gives them."""

import csv
import io
import random
from collections import Counter

import numpy as np
import pytest

import fourfold as ff
from fourfold.data.matrices import read_matrix
from fourfold.options import Options

CLASSES = [
    ["cat", "car", "dog", "bird", "fish"],
    ["0", "1", "2", "3", "4"],
    ["1", "2", "3", "4", "5"],
    ["very low", "low", "Average", "high", "very high"],
    ["I", "II", "III", "IV", "V"],
    ["AML", "CML", "ALL", "CLL", "other"],
]
AXIS_WORDS = [
    {"actual": "Actual {}", "predicted": "Predicted {}"},
    {"actual": "true_{}", "predicted": "pred_{}"},
    {"actual": "{} (reference)", "predicted": "{} (predicted)"},
    {"actual": "Ist: {}", "predicted": "Prognose: {}"},
]
TOTALS = [("Total",) * 2, ("Summe",) * 2, ("Column Totals", "Row Totals"), ("合計",) * 2, ("n", "Support")]
TITLES = [
    ["Confusion matrix"],
    ["Table 2"],
    ["Results of 2024, second run"],
    ["Model", "forest"],
    ["Fold", 3],
]
NOTES = [
    ["Source: lab book 7"],
    ["Accuracy", 0.85],
    ["Kappa", 0.7],
    ["n", 250],
    ["Accuracy (%)", 85],
    ["Draft"],
]


def dressed(rng):
    """A table as text, its counts by actual and predicted class, and what its rows are."""
    size = rng.randint(2, 5)
    names, most = rng.choice(CLASSES)[:size], rng.choice([9, 60, 5000])
    side, top = names, rng.sample(names, size) if rng.random() < 0.3 else names
    if size > 2 and rng.random() < 0.2:  # One class is on one axis only.
        top = top[:-1]
    cells = [
        [rng.randint(1, most) if a == b else rng.choice([0, rng.randint(0, most // 3)]) for b in top]
        for a in side
    ]
    roles = rng.sample(["actual", "predicted"], 2)
    truth = {
        (a, b) if roles[0] == "actual" else (b, a): count
        for a, row in zip(side, cells, strict=True)
        for b, count in zip(top, row, strict=True)
        if count
    }
    corner, style = "", rng.choice(["none", "none", "labels", "corner", "heading", "plain corner"])
    if style == "labels":
        words = rng.choice(AXIS_WORDS)
        side, top = (
            [words[role].format(name) for name in axis] for role, axis in zip(roles, (side, top), strict=True)
        )
    elif style != "none":
        corner = {"corner": " \\ ".join(roles), "heading": roles[0], "plain corner": "class"}[style]
    rows = [[corner, *top], *([name, *row] for name, row in zip(side, cells, strict=True))]
    add_margins(rng, rows, np.array(cells))
    if style == "heading":
        rows.insert(0, ["", roles[1]])
    above = [*rng.sample(TITLES, rng.randint(0, 2)), *[[]] * rng.randint(0, 1)]
    below = [*[[]] * rng.randint(0, 1), *rng.sample(NOTES, rng.randint(0, 2))]
    return written(rng, above, rows, below), truth, roles[0]


def add_margins(rng, rows, cells):
    down, across = rng.choice(TOTALS)
    has_row, has_column = rng.choice([(0, 0), (0, 0), (1, 1), (1, 1), (1, 0), (0, 1)])
    if has_column:
        for row, value in zip(rows, [across, *cells.sum(axis=1)], strict=True):
            row.append(value)
    if rng.random() < 0.25:
        shares = [f"{100 * row.max() / max(row.sum(), 1):.1f}%" for row in cells]
        for row, value in zip(rows, [rng.choice(["Recall", "Quote"]), *shares], strict=True):
            row.append(value)
    if has_row:
        rows.append([down, *cells.sum(axis=0), *[cells.sum()] * has_column])
    if rng.random() < 0.25:
        rows.append([rng.choice(["Precision", "Anteil"]), *(f"{rng.uniform(0.1, 0.9):.2f}" for _ in cells.T)])
    if rng.random() < 0.15:
        rows[1] += ["", "see the note"]


def written(rng, above, rows, below):
    form = rng.choice([",", ";", "\t", "markdown", "aligned"])
    if form in ("markdown", "aligned"):
        texts = [[str(cell) for cell in row] for row in rows]
        if form == "markdown":
            lines = ["| " + " | ".join(row) + " |" for row in texts]
            lines.insert(1, "|---" * len(rows[0]) + "|")
        else:
            width = max(len(cell) for row in texts for cell in row) + 2
            lines = ["".join(cell.rjust(width) for cell in row) for row in texts]
        before, after = ([" ".join(map(str, line)) for line in part] for part in (above, below))
        return "\n".join([*before, *lines, *after]) + "\n"
    rows = [*above, *rows, *below]
    if rng.random() < 0.5:  # As a spreadsheet saves it.
        margin, width = [""] * rng.randint(0, 1), max(map(len, rows))
        rows = [[*margin, *row, *[""] * (width - len(row))] for row in rows]
    text = io.StringIO()
    csv.writer(text, delimiter=form, lineterminator=rng.choice(["\n", "\r\n"])).writerows(rows)
    return text.getvalue()


def answered(path, truth, rows):
    """The counts, and the options that a user who knows the table gave when asked."""
    known, options = {"rows": rows, "total": sum(truth.values())}, {}
    while True:
        try:
            found = read_matrix(path, Options(**options)).tally
        except ff.InputError as error:
            assert error.field in known.keys() - options.keys(), error
            assert {error.field: str(known[error.field])} in [choice.options for choice in error.choices], (
                error
            )
            options[error.field] = known[error.field]
        else:
            actual, predicted = ([each.labels[code] for code in each.codes] for each in found.keys.values())
            return dict(zip(zip(actual, predicted, strict=True), found.cases.tolist(), strict=True)), options


@pytest.mark.parametrize("seed", range(4))
def test_a_dressed_matrix_gives_its_own_counts(seed, write):
    rng, asked = random.Random(seed), Counter()
    for _ in range(150):
        text, truth, rows = dressed(rng)
        counts, options = answered(write(text), truth, rows)
        assert counts == truth, text
        asked.update(options.keys())
    assert asked["total"] < 45


@pytest.mark.parametrize("seed", range(2))
def test_a_dressed_matrix_without_labels(seed, write):
    rng = random.Random(seed)
    for _ in range(150):
        size = rng.randint(2, 5)
        cells = np.array(
            [[rng.choice([0, 1, 2, rng.randint(0, 900)]) for _ in range(size)] for _ in range(size)]
        )
        cells += np.eye(size, dtype=int)
        names = [f"class {place + 1}" for place in range(size)]
        truth = {(names[a], names[b]): cells[a, b] for a, b in zip(*cells.nonzero(), strict=True)}
        if rng.random() < 0.3:
            cells = np.column_stack([cells, cells.sum(axis=1)])
            cells = np.vstack([cells, cells.sum(axis=0)])
        plain = ["\n".join(gap.join(map(str, row)) for row in cells) for gap in " ,\t"]
        table = rng.choice([str(cells), repr(cells), str(cells.tolist()), *plain])
        title = rng.choice(["", "Confusion matrix:\n", "Fold 3\n\n", "Accuracy: 0.85\n"])
        text = title + table + rng.choice(["", "\nAccuracy 0.85", "\n\nCases: 250\n"])
        assert answered(write(text), truth, "actual")[0] == truth, text
