"""Reading rows of actual labels with scores or probabilities."""

from collections.abc import Iterable, Iterator
from itertools import chain

from fourfold.api.inputs import open_source, optional_columns
from fourfold.api.locations import kept
from fourfold.api.ordering import rated_evidence
from fourfold.api.score_columns import columns_given, columns_named, has_pattern
from fourfold.data.class_scores.gathering import gathered
from fourfold.data.class_scores.matching import Given
from fourfold.data.kept_rows import scored_rows
from fourfold.data.roles import ACTUAL, PROBABILITY, SCORE, Role
from fourfold.data.score_lists import spread, width_of, without_lists
from fourfold.data.sources import Batch, Source
from fourfold.errors import InputError
from fourfold.options import Options
from fourfold.reports.class_scores import ForecastRows
from fourfold.reports.rows import Rows
from fourfold.summaries.scorecard import Scorecard, ThresholdCounter


def scored_evidence(options: Options) -> Rows:
    role = SCORE if options.probability is None else PROBABILITY
    if options.data is None or not has_pattern(getattr(options, role.name)):
        return _evidence(role, options)
    with kept(options.data) as data:  # A pattern needs the columns' names before the rows are read.
        return _evidence(role, options.but(data=data))


def _evidence(role: Role, options: Options) -> Rows:
    asked, others = getattr(options, role.name), optional_columns(options)
    if options.data is None:
        columns, names = columns_given(asked, role)
    else:
        columns, names = columns_named(asked, role, {ACTUAL: options.actual, **others}, options)
    scores = {role.at(place): each for place, each in enumerate(columns)}
    if role is SCORE and len(scores) == 1 and options.ordered:
        _refuse_misfits(options)
        return rated_evidence(columns[0], options)
    if options.threshold is not None:
        options = options.but(threshold=Options.threshold.value_of(options.threshold, "threshold"))
    source = open_source({ACTUAL: options.actual, **scores, **others}, options)
    size, batches = _by_column(source, role, len(scores))
    if role is SCORE and size == 1:
        return _one_score(source, batches, options)
    given = Given(size, names if len(scores) > 1 else (), role is PROBABILITY)
    if source.local or options.best is not None:
        tally = gathered(batches, given, options)
    else:
        from fourfold.data.class_scores.distributed import folded_there

        tally = folded_there(source, list(scores), given, options)
    return ForecastRows.read(tally, options, source.receipts)


def _by_column(source: Source, role: Role, columns: int) -> tuple[int, Iterable[Batch]]:
    """How many scores a row has, and batches with a column for each. A lone column may hold lists."""
    batches = _when_needed(source)
    if source.local and columns == 1:
        first = next(batches)
        batches, width = chain([first], batches), width_of(first[role])
        if width > 1:
            return width, spread(batches, role, width)
    return columns, without_lists(batches, role)


def _when_needed(source: Source) -> Iterator[Batch]:
    """A distributed frame is not collected unless the batches are looked at."""
    yield from source.batches()


def _one_score(source: Source, batches: Iterable[Batch], options: Options) -> Rows:
    _refuse_misfits(options)
    if options.threshold is not None and not source.local:
        answers = source.tally_at(options.threshold, options.lower_is_positive)
        return Rows.of(answers, ThresholdCounter, options, source.receipts)
    return Rows.of(scored_rows(batches), Scorecard, options, source.receipts)


def _refuse_misfits(options: Options) -> None:
    """Those of one column of scores."""
    if options.top is not None:
        raise InputError("`--top` needs a score for each class. Give `--score` once for each.", "top")
    has_answers = options.threshold is not None or options.best is not None
    if not has_answers and (options.costs or options.prevalence is not None or options.comparator):
        raise InputError(
            "Costs, a prevalence and a comparator need a yes or no for each case. "
            "Add `--threshold` or `--best`.",
            "threshold",
        )
