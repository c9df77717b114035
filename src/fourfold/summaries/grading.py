"""From counted grades to one model's summaries."""

from fourfold.data.classified import Classified
from fourfold.data.coded import Array
from fourfold.data.grades import RIGHT, classify_grades
from fourfold.data.labels import NO_LABEL
from fourfold.data.sums import WEIGHTS
from fourfold.data.tally import Tally
from fourfold.errors import BatchQuestion
from fourfold.inference.cell_influence import GradeInfluence
from fourfold.options import Options
from fourfold.summaries.graded import Graded
from fourfold.summaries.left_out import LeftOut
from fourfold.summaries.sampling import cell_design
from fourfold.summaries.summary import Summariser
from fourfold.tables.grades import Grades


class Grader(Summariser):
    def __init__(self, tally: Tally, options: Options) -> None:
        self.counts, self.options = classify_grades(tally), options

    def whole(self) -> Graded:
        summary = graded(self.counts, self.options)
        if not summary.total:
            raise BatchQuestion(
                "No row has a grade, so there is nothing to score. Check the column.", "correct"
            )
        return summary

    def part(self, entries: Array) -> Graded:
        return graded(self.counts.take(entries), self.options)


def graded(counts: Classified, options: Options, model: int = 0) -> Graded:
    is_right = counts.predictions[model] == RIGHT
    is_ungraded = counts.predictions[model] == NO_LABEL
    ungraded = int(counts.cases[is_ungraded].sum())
    if options.missing == "wrong":
        is_wrong = ~is_right
        left_out = LeftOut(scored_wrong=ungraded)
    else:
        is_wrong = ~is_right & ~is_ungraded
        weight = counts.sums.get(WEIGHTS, counts.cases)[is_ungraded].sum().item()
        left_out = LeftOut(predicted=ungraded, weight=weight)

    design = cell_design(counts, Grades, [is_right, is_wrong], GradeInfluence)
    return Graded(options, design, left_out=left_out)
