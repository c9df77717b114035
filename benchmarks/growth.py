"""The workloads that have no peer. Each takes a size, so that ten times the input can be timed too."""

from functools import partial

import numpy as np
import polars as pl
from inputs import frame, labels
from starlette.testclient import TestClient
from timing import fourfold

import fourfold as ff
from fourfold.web.app import create_app


def report_formats(make):
    def prepare(format, size, _):
        columns = make(size)
        if format == "to_dict":
            return lambda: ff.evaluate(**columns).to_dict()
        return lambda: ff.evaluate(**columns).render(format)

    return {
        name: partial(prepare, name)
        for name in ("to_dict", "text", "json", "markdown", "csv", "latex", "html")
    }


def grouped(groups):
    actual, predicted = labels(groups * 1000)
    return {"actual": actual, "predicted": predicted, "by": np.arange(len(actual)) % groups}


def many_classes(classes):
    return dict(zip(("actual", "predicted"), labels(classes * 50, classes), strict=True))


def compare(rows, _):
    actual, a = labels(rows)
    b = np.roll(a, 1)
    return lambda: str(ff.compare(actual, a, b))


def best(rows, _):
    actual = labels(rows)[0]
    score = np.random.default_rng(1).normal(actual, 1)
    return lambda: str(ff.evaluate(actual, score=score, best="specificity", require="sensitivity.low>=0.9"))


def readings(rows):
    rng = np.random.default_rng(0)
    true = rng.uniform(50, 200, rows).round(1)
    return pl.DataFrame(
        {"measured": rng.normal(true, 2).round(1), "true": true, "lab": np.arange(rows) % 100}
    )


def measure(**options):
    def prepare(rows, _):
        table = readings(rows)
        return lambda: str(ff.measure(data=table, **options))

    return prepare


def command(name, save, *arguments, make=frame):
    def prepare(rows, folder):
        save(make(rows), path := folder / name)
        return fourfold(
            *(path if word == "FILE" else folder / word if "." in word else word for word in arguments)
        )

    return prepare


def as_csv(table, path):
    table.write_csv(path)


def as_two_csvs(table, path):
    table.write_csv(path)
    table.reverse().write_csv(path.with_name("b.csv"))


def as_untidy_csv(table, path):
    table.write_csv(path)
    with path.open("a", newline="") as file:
        file.write(f"{len(table)},site 0,ham\r\n")


def as_long_csv(rows, path):
    with path.open("wb") as file:
        for part in range(rows // 10**6):
            frame(10**6, seed=part).select("actual", "predicted").write_csv(file, include_header=not part)


def as_excel(table, path):
    table.to_pandas().to_excel(path, index=False)


def wide(columns):
    """A thousand rows, with columns of numbers to make up the width."""
    table = frame(1000)
    filler = np.random.default_rng(2).random((len(table), columns - table.width)).round(3)
    return table.hstack(pl.DataFrame(filler))


def upload(charts):
    def prepare(rows, _):
        content, client = frame(rows).write_csv().encode(), TestClient(create_app())
        sent = {"files": {"file": ("a.csv", content)}, "data": {"positive": "spam"}}
        return lambda: client.post("/evaluate", headers={"X-Charts": charts}, **sent).raise_for_status()

    return prepare


def worksheet(questions, folder):
    return fourfold("practice", "--seed", 1, "--questions", questions, "--worksheet", folder / "sheet.html")


def solve(total, _):
    return lambda: str(
        ff.solve(total=total, positives=total * 11 // 20, recall="81.82%", specificity="88.89%")
    )


EVALUATE = ("evaluate", "FILE", "--positive", "spam")
MEASURE_WIDE = ("measure", "FILE", "--measured", "score", "--true", "w")
WORKLOADS = [
    *((f"Groups, {name}", 1000, each) for name, each in report_formats(grouped).items()),
    *((f"Classes, {name}", 10_000, each) for name, each in report_formats(many_classes).items()),
    ("`compare`", 10**7, compare),
    ("`best` under a gate", 10**7, best),
    ("`measure`", 10**7, measure(tolerance="2%")),
    ("`measure`, 100 groups", 10**7, measure(by="lab")),
    ("`solve` with rounded rates, by total", 10**6, solve),
    ("Command: CSV of labels", 10**8, command("a.csv", as_long_csv, *EVALUATE, make=int)),
    ("Command: untidy CSV", 10**6, command("a.csv", as_untidy_csv, *EVALUATE)),
    ("Command: CSV with weights", 10**7, command("a.csv", as_csv, *EVALUATE, "--weight", "w")),
    ("Command: CSV with scores", 10**7, command("a.csv", as_csv, *EVALUATE, "--score", "score")),
    ("Command: CSV of readings", 10**7, command("a.csv", as_csv, "measure", "FILE", make=readings)),
    (
        "Command: CSV files paired by id",
        10**6,
        command("a.csv", as_two_csvs, "compare", "FILE", "b.csv", "--id", "id"),
    ),
    ("Command: JSON Lines", 10**7, command("a.jsonl", pl.DataFrame.write_ndjson, *EVALUATE)),
    ("Command: Excel", 10**5, command("a.xlsx", as_excel, *EVALUATE)),
    (
        "Command: charts of scores",
        10**6,
        command("a.csv", as_csv, *EVALUATE, "--score", "score", "--plot", "a.png"),
    ),
    ("Command: labels, by columns", 5000, command("a.csv", as_csv, *EVALUATE, make=wide)),
    ("Command: scores, by columns", 5000, command("a.csv", as_csv, *EVALUATE, "--score", "score", make=wide)),
    ("Command: readings, by columns", 5000, command("a.csv", as_csv, *MEASURE_WIDE, make=wide)),
    ("Page: one choice on an upload, figures first", 300, upload("later")),
    ("Page: CSV upload, with charts", 10**6, upload("now")),
    ("Command: worksheet, by questions", 30, worksheet),
]
