"""The story of scores over all thresholds."""

from fourfold.render.blocks import Answer, Block, Offer, Paragraph
from fourfold.render.stories import common, groups
from fourfold.reports.report import Report
from fourfold.summaries.scores import Scores
from fourfold.words import class_name, counted

_THRESHOLDS = (Offer("threshold", "for accuracy", "T"), Offer("best", "to find a threshold", "METRIC"))


def story(scores: Scores, report: Report) -> list[Block]:
    yes, no = map(class_name, scores.names)
    auc = scores.metrics["auc"].shown()
    answer = f"AUC is {auc} over {counted(scores.total, 'case')}{common.left_out(scores)}."
    beats = "scores lower than" if scores.options.lower_is_positive else "outscores"
    meaning = (
        f"That is the chance that one of the {scores.sizes[0]:,} actual {yes} cases {beats} one of the "
        f"{scores.sizes[1]:,} actual {no} cases. "
        "Scores have no accuracy until a threshold turns them into answers."
    )
    return [
        Answer(answer),
        *common.warnings(report),
        Paragraph(meaning),
        *common.pooled(scores.names, scores.rest),
        *common.figures(scores),
        *groups.table(report, {"auc": "AUC", "average_precision": "Average precision"}),
        *common.asides(scores, report, common.chosen(scores)),
        *common.working(scores, common.chosen(scores), offers=_THRESHOLDS),
    ]
