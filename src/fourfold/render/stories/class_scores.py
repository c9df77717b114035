"""The story of a probability or a score for each class."""

from fourfold.render.blocks import Block
from fourfold.render.stories import forecasts, many_class
from fourfold.reports.report import Report
from fourfold.summaries.probabilities import ClassScores


def story(summary: ClassScores, report: Report) -> list[Block]:
    return forecasts.added_to(many_class.story(summary, report), summary, report)
