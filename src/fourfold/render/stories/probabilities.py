"""The story of a positive class's probability."""

from fourfold.render.blocks import Block
from fourfold.render.stories import at_threshold, forecasts
from fourfold.reports.report import Report
from fourfold.summaries.probabilities import Probabilities


def story(summary: Probabilities, report: Report) -> list[Block]:
    return forecasts.added_to(at_threshold.story(summary, report), summary, report)
