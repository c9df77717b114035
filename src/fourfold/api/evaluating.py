"""The report on rows of labels or scores."""

from dataclasses import replace

from fourfold.api.arguments import (
    Classes,
    Column,
    Conditions,
    Data,
    DecimalMark,
    Gates,
    IntervalMethod,
    Label,
    Layout,
    Lines,
    Missing,
    Number,
    Quotes,
    Spellings,
)
from fourfold.api.commands import command, read_options
from fourfold.api.labelled import labelled_evidence
from fourfold.options import ID_WITH_TRUTH, Options, readers
from fourfold.reports.report import report_on
from fourfold.reports.views import Evaluation

_THRESHOLD = replace(Options.threshold, read=readers.unchanged)
"""It may be one of the words that serve as scores, so it is read along with them."""


@command(id=ID_WITH_TRUTH, threshold=_THRESHOLD)
def evaluate(
    actual: Column = None,
    predicted: Column = None,
    *,
    data: Data = None,
    score: Column = None,
    probability: Column = None,
    correct: Column = None,
    chance: Number = None,
    top: Number = None,
    threshold: Number = None,
    best: str | None = None,
    lower_is_positive: bool = False,
    by: Column = None,
    cluster: Column = None,
    count: Column = None,
    weight: Column = None,
    truth: Data = None,
    id: str | int | None = None,
    where: Conditions = None,
    positive: Label = None,
    predicted_positive: Label = None,
    classes: Classes = None,
    ordered: bool = False,
    ignore: Label = None,
    labels: Spellings = None,
    missing: Missing = None,
    sheet: str | int | None = None,
    header: int | str | None = None,
    skip: Lines = None,
    delimiter: str | None = None,
    quotes: Quotes = None,
    records: str | None = None,
    encoding: str | None = None,
    decimal: DecimalMark = None,
    prevalence: Number = None,
    comparator: bool = False,
    cost_fp: Number = None,
    cost_fn: Number = None,
    confidence: Number = None,
    interval: IntervalMethod = None,
    require: Gates = None,
    layout: Layout = None,
    explain: bool = False,
    all: bool = False,
    digits: Number = None,
) -> Evaluation:
    """How good are these predictions, and is their accuracy telling the truth?"""
    options = read_options("evaluate", locals())
    if correct is not None:
        from fourfold.api.graded import graded_evidence

        return report_on(Evaluation, graded_evidence(options))
    if score is not None or probability is not None:
        from fourfold.api.scored import scored_evidence

        return report_on(Evaluation, scored_evidence(options))
    return report_on(Evaluation, labelled_evidence(options))
