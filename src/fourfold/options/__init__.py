"""Every option, each as one record. A command takes those that its signature in `api` names."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, Self, TypeVar

from fourfold.errors import InputError, option
from fourfold.numbers import typed
from fourfold.options import readers
from fourfold.options.record import Option, Topic
from fourfold.words import joined

T = TypeVar("T")

INPUT, FILE, LABELS, FIGURES, DISPLAY = Topic
ABOUT_CLASSES = (
    *("positive", "predicted_positive", "classes", "ordered", "ignore"),
    *("prevalence", "comparator", "cost_fp", "cost_fn"),
)
"""The options that graded results have no use for."""
_SPELT = {"data": "a file or frame"}


def _value(
    topic: Topic, label: str, takes: str, help: str, read: Callable[[Any, str], T], **more: Any
) -> Option[T | None]:
    return Option(topic, label, takes, help, read, None, **more)


def _values(
    topic: Topic, label: str, takes: str, help: str, read: Callable[[Any, str], tuple[T, ...]], **more: Any
) -> Option[tuple[T, ...]]:
    return Option(topic, label, takes, help, read, (), repeats=True, widget="list", **more)


def _menu(topic: Topic, label: str, help: str, choices: Mapping[str, str], unset: str) -> Option[str | None]:
    return _value(topic, label, "|".join(choices), help, readers.text, choices=choices, unset=unset)


def _switch(topic: Topic, label: str, help: str, **more: Any) -> Option[bool]:
    return Option(topic, label, "", help, readers.switch, False, **more)


def _column(label: str, help: str, **more: Any) -> Option[Any]:
    """It names a column or, in Python, may hold the column's values."""
    return _value(INPUT, label, "COLUMN", help, readers.unchanged, **more)


def _in_python(help: str) -> Option[Any]:
    return _value(INPUT, "", "", help, readers.unchanged, python_only=True)


class Options:
    """The options of one call. Each attribute is the value that was given, or else the default."""

    data = _in_python(
        "A frame, a dictionary of columns, or one or more paths. Other arguments name its columns."
    )
    table = _in_python("The counts: nested lists, an array, a frame or a path.")
    a = _in_python("Model A's predictions.")
    b = _in_python("Model B's predictions.")
    actual = _column("Actual", "The true labels. Default: told from the columns' names.")
    predicted = _column(
        "Predicted",
        "The predicted labels. Default: told from the columns' names.",
        if_repeated="To set two models side by side, use compare.",
    )
    score = _column(
        "Scores",
        "Scores, in place of predicted labels. Repeat it, or give a pattern, for a column for each class.",
        repeats=True,
        excludes=("predicted", "predicted_positive", "probability", "correct"),
    )
    probability = _column(
        "Probabilities",
        "Like --score, for probabilities. The threshold defaults to 0.5, and calibration is reported.",
        repeats=True,
        excludes=("predicted", "predicted_positive", "correct"),
    )
    correct = _column(
        "Graded as right or wrong",
        "Each row is already graded, such as 1 or 0, or pass or fail.",
        excludes=("actual", "predicted", "truth", *ABOUT_CLASSES),
        if_repeated="To set models side by side, use compare.",
    )
    cluster = _column(
        "Rows are related by",
        "Rows that share a value here are related. Default: a column such as patient_id; none declines.",
    )
    measured = _column(
        "Measured", "A reading; repeat it for replicates. With a file, the column.", repeats=True
    )
    true = _column("True value", "The true value. With a file, its column or a number.", repeats=True)
    by = _column("Group by", "Also report each group. Repeat it to cross several columns.", repeats=True)
    count = _column("Cases in each row", "Each row stands for this many cases. With none, for one.")
    weight = _column("Weight of each row", "Each row has this weight.")
    id = _column("Pair the rows by", "With two files: the column that pairs their rows.", needs=("data",))
    truth = _value(
        INPUT,
        "File of actual labels",
        "FILE",
        "The actual labels or true values are in this file. Rows pair by --id, or else by order.",
        readers.unchanged,
        needs=("data",),
    )
    where = _values(
        INPUT,
        "Only rows where",
        "COLUMN=VALUE",
        "Score only these rows. Values of one column are alternatives.",
        readers.conditions,
        needs=("data",),
    )
    rows = _menu(
        INPUT,
        "Each row is",
        "What the matrix's rows are, unless it names its axes.",
        {"actual": "An actual class", "predicted": "A predicted class"},
        "As the table says",
    )
    total = _value(
        INPUT,
        "Total cases",
        "N",
        "The matrix holds this many cases. It settles cells that look like percentages or totals.",
        typed.count,
        widget="count",
    )

    sheet = _value(
        FILE,
        "Sheet",
        "NAME",
        "Which sheet of a workbook, or matrix of a JSON document, to read.",
        readers.text,
    )
    header = _value(
        FILE,
        "Header line",
        "N|none",
        "The line or sheet row of the header. With none, the columns are 1, 2, 3 and so on.",
        readers.header_line,
    )
    skip = _value(
        FILE,
        "Lines to skip",
        "2,14-16|none",
        "Lines that are not data. With none, as in 2,none, no other row is a total or a note. "
        "Rules and repeated headers are still skipped.",
        readers.line_runs,
    )
    delimiter = _value(FILE, "Separator", "CHAR|tab|space", "What parts the values.", readers.delimiter)
    quotes = _menu(
        FILE,
        "Quotation marks",
        "Whether quotation marks enclose values, or are plain text.",
        {"csv": "Enclose values", "literal": "Are plain text"},
        "Ask me",
    )
    records = _value(
        FILE, "JSON records", "PATH", "The list in a JSON document that holds the rows.", readers.text
    )
    encoding = _value(
        FILE, "Encoding", "NAME", "The text's encoding, such as cp1252. Default: detected.", readers.text
    )
    decimal = _menu(
        FILE,
        "Decimal mark",
        "The decimal mark, where a number such as 1,234 leaves it open.",
        {"point": "Point", "comma": "Comma"},
        "Ask me",
    )

    positive = _values(
        LABELS, "Positive class", "LABEL", "The positive class, or several that are pooled.", readers.labels
    )
    predicted_positive = _values(
        LABELS,
        "Positive predictions",
        "LABEL",
        "The predictions' positive label, if they are coded differently.",
        readers.labels,
    )
    classes: Option[tuple[str, ...]] = Option(
        LABELS,
        "Declare the classes",
        "A,B,C",
        "Declare the labels.",
        readers.listed_labels,
        (),
        unset="a,b,c",
    )
    ordered = _switch(
        LABELS,
        "The classes have an order",
        "The classes have an order: that of --classes, or of their numbers.",
    )
    ignore = _values(
        LABELS, "Actual labels to ignore", "LABEL", "Leave out rows with this actual label.", readers.labels
    )
    labels = _menu(
        LABELS,
        "Similar spellings",
        "Keep spellings such as Cat and cat apart, or merge them.",
        {"exact": "Keep apart", "loose": "Merge"},
        "Ask me",
    )
    missing = _menu(
        LABELS,
        "Missing predictions",
        "Leave out rows with no prediction, or count them wrong. Either lets gates pass despite gaps.",
        {"drop": "Leave out", "wrong": "Count as wrong"},
        "Say how many",
    )

    threshold = _value(
        FIGURES,
        "Threshold",
        "T",
        "A score of T or more is positive. For ordered words, T is the word.",
        readers.threshold,
        needs=("score", "probability"),
        unset="all",
    )
    best = _value(
        FIGURES,
        "Best threshold for",
        "METRIC",
        "Choose the threshold that is best for this metric and passes the gates.",
        readers.text,
        needs=("score", "probability"),
        excludes=("threshold",),
    )
    lower_is_positive = _switch(
        FIGURES,
        "Lower scores mean positive",
        "A score of the threshold or less is positive.",
        needs=("score", "probability"),
    )
    top = _value(
        FIGURES,
        "Top how many",
        "K",
        "With a score for each class: how often the actual class is among the K highest.",
        typed.count,
        widget="count",
        needs=("score", "probability"),
    )
    chance = _value(
        FIGURES,
        "What guessing scores",
        "RATE",
        "With graded results: what guessing scores. Skill is tested against it.",
        readers.chance,
        widget="rate",
        needs=("correct",),
    )
    on = _value(
        FIGURES,
        "Compare on",
        "METRIC",
        "The metric to compare. Default: accuracy, or AUC for scores.",
        readers.text,
    )
    tolerance = _value(
        FIGURES,
        "Tolerance",
        "X",
        "How far off a reading may be: 0.5, or 5% of the true value.",
        readers.tolerance,
    )
    prevalence = _value(
        FIGURES,
        "Another prevalence",
        "RATE",
        "Also give accuracy, precision and NPV at this prevalence.",
        readers.rate,
        widget="rate",
    )
    comparator = _switch(
        FIGURES,
        "Compare with another test, not the truth",
        "The actual labels are another test's results: speak of agreement.",
    )
    cost_fp = _value(
        FIGURES,
        "Cost of a false alarm",
        "X",
        "The cost of one false alarm.",
        readers.cost,
        needs=("cost_fn",),
    )
    cost_fn = _value(
        FIGURES, "Cost of a miss", "Y", "The cost of one miss.", readers.cost, needs=("cost_fp",)
    )
    confidence = Option(
        FIGURES,
        "Confidence",
        "LEVEL",
        "The level of the intervals. Default: 95%.",
        readers.confidence,
        0.95,
        widget="rate",
        unset="95",
    )
    interval = Option(
        FIGURES,
        "Interval",
        "wilson|exact",
        "The method for plain proportions; exact is Clopper-Pearson's. Default: wilson.",
        readers.text,
        "wilson",
        choices={"wilson": "Wilson", "exact": "Exact"},
    )
    limit = Option(
        FIGURES,
        "Tables to find",
        "N",
        "How many fitting tables to find. Default: 100.",
        typed.count,
        100,
        widget="count",
        unset="100",
    )
    require = _values(
        FIGURES, "Gates", "GATE", "A gate that must hold, such as 'sensitivity.low>=0.8'.", readers.gates
    )

    layout = Option(
        DISPLAY,
        "Swap rows and columns",
        "predicted-rows|actual-rows",
        "Which way round to draw the matrix. Default: predicted-rows.",
        readers.text,
        "predicted-rows",
        choices={"predicted-rows": "Predictions in rows", "actual-rows": "Actual classes in rows"},
    )
    explain = _switch(DISPLAY, "Write out all the working", "Show the working.")
    all = _switch(DISPLAY, "Show everything", "Show every metric, test, class and group.")
    digits = _value(
        DISPLAY,
        "Decimal places",
        "N",
        "Decimal places. Default: 2 for percentages, 4 for ratios.",
        readers.digits,
        widget="count",
    )

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)

    @classmethod
    def read(cls, given: Mapping[str, Any], records: Mapping[str, Option[Any]]) -> Self:
        """The options that were `given`, each checked by its record. None stands for unset."""
        values = {}
        for name, value in given.items():
            if value is None or name not in records:
                continue
            record = records[name]
            value = record.value_of(value, name)
            if value is not record.default:
                values[name] = value
        for name in values:
            _refuse_misfit(name, records[name], values)
        if "prevalence" in values and "confidence" in values:
            typed.refuse_bare_one(
                {name: typed.rate(given[name], name) for name in ("prevalence", "confidence")}
            )
        return cls(**values)

    def but(self, **values: Any) -> Self:
        return type(self)(**{**vars(self), **values})

    def for_report(self) -> Self:
        """Those that a report keeps. The rest say where its rows came from, and may hold them."""
        return type(self)(**{name: value for name, value in vars(self).items() if name in _KEPT})

    @property
    def class_names(self) -> tuple[str, str]:
        """The two classes of typed counts, positive first."""
        yes, no = self.classes or ("yes", "no")
        return yes, no

    @property
    def costs(self) -> dict[str, Fraction]:
        if self.cost_fp is None or self.cost_fn is None:
            return {}
        return {"cost_fp": self.cost_fp, "cost_fn": self.cost_fn}

    def differences(self, other: Options) -> list[str]:
        """The names of the options that have another value there."""
        return sorted(
            name for name in {*vars(self), *vars(other)} if getattr(self, name) != getattr(other, name)
        )


RECORDS: Mapping[str, Option[Any]] = {
    name: record for name, record in vars(Options).items() if isinstance(record, Option)
}
ID_WITH_TRUTH = replace(Options.id, help="With --truth: the column that pairs the rows.", needs=("truth",))
_KEPT = {name for name, record in RECORDS.items() if record.topic not in (INPUT, FILE)}


def _refuse_misfit(name: str, record: Option[Any], values: Mapping[str, Any]) -> None:
    if record.topic is FILE and not values.keys() & {"data", "table"} and name != "decimal":
        raise InputError(f"{option(name)} has no effect without a file. Leave it out.", name)
    if record.needs and not values.keys() & record.needs:
        needed = joined((_SPELT.get(each) or option(each) for each in record.needs), "or")
        raise InputError(f"{option(name)} has no effect without {needed}. Give both.", record.needs[0])
    for other in record.excludes:
        if other in values:
            raise InputError(f"Give {option(name)} or {option(other)}, not both.", other)
