"""Reading rows of actual labels and scores."""

from fourfold.api.inputs import open_source, optional_columns
from fourfold.data.roles import ACTUAL, SCORE
from fourfold.data.scored import scored_rows
from fourfold.errors import InputError
from fourfold.options import Options
from fourfold.reports.rows import Rows
from fourfold.summaries.scorecard import Scorecard, ThresholdCounter


def scored_evidence(options: Options) -> Rows:
    has_answers = options.threshold is not None or options.best is not None
    if not has_answers and (options.costs or options.prevalence is not None or options.comparator):
        raise InputError(
            "Costs, a prevalence and a comparator need a yes or no for each case. "
            "Add `--threshold` or `--best`.",
            "threshold",
        )
    source = open_source({ACTUAL: options.actual, SCORE: options.score, **optional_columns(options)}, options)
    if options.threshold is not None and not source.local:
        answers = source.tally_at(options.threshold, options.lower_is_positive)
        return Rows.of(answers, ThresholdCounter, options, source.receipts)
    return Rows.of(scored_rows(source.batches()), Scorecard, options, source.receipts)
