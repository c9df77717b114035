"""Reading rows that are already graded."""

from fourfold.api.inputs import open_source, optional_columns
from fourfold.data.roles import CORRECT
from fourfold.options import Options
from fourfold.reports.rows import Rows
from fourfold.summaries.grading import Grader


def graded_evidence(options: Options) -> Rows:
    source = open_source({CORRECT: options.correct, **optional_columns(options)}, options)
    return Rows.of(source.tally(), Grader, options, source.receipts)
