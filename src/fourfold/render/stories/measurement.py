"""The story of one reading, or of a series."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from fourfold.findings.measurement import no_bias_shown
from fourfold.numbers.borne import borne, borne_interval, is_whole_enough, with_interval
from fourfold.numbers.display import Unit, amount, percent
from fourfold.render.blocks import Answer, Block, Figures, Heading, Paragraph, Table, interval_heading
from fourfold.render.stories import common
from fourfold.render.stories.receipt import what_was_read
from fourfold.reports.report import Report, passing_groups
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.measurement import Series
from fourfold.words import is_or_are

_LISTED_READINGS = 30
_VERDICTS = {"proportional_bias": "proportional bias", "near_baseline": "near the baseline"}
_DEMING = "D is Σ(measured − mean)² − Σ(true − mean)², and P is Σ(true − mean)(measured − mean)."


def story(series: Series, report: Report) -> list[Block]:
    blocks: list[Block] = [_one_reading(series) if series.total == 1 else _answer(series, report)]
    if series.total > 1:
        blocks.append(Paragraph(" ".join(_spread_and_advice(series, report))))
    # The answer has already said whether a bias is shown.
    blocks += common.as_warnings(each for each in report.findings if each.code != "bias_not_shown")
    blocks += [*_tolerance(series), _figures(series), *_groups(report)]
    chosen = common.chosen(series)
    blocks += [*common.methods(chosen, series.options.confidence), *what_was_read(report)]
    first = list(_each_reading(series))
    if series.options.comparator and series.catalogue["slope"].headline:
        first.append(Paragraph(_DEMING, "aside"))
    return blocks + common.working(series, chosen, first, has_all=True)


def _one_reading(series: Series) -> Answer:
    off, true = series.metrics["absolute_error"].shown(), amount(series.values["true"])
    how = f"{off} {series.direction}" if series.direction != "exact" else "exactly"
    reference = "the other method's" if series.options.comparator else "the true value of"
    return Answer(f"The reading is {how} {reference} {true}{_percentages(series)}.")


def _answer(series: Series, report: Report) -> Answer:
    if series.direction == "exact":
        return Answer(f"The {series.total:,} readings have no error: every one is exact.")
    off = borne(series.metrics["absolute_error"])
    how_far = f"differ from the other method's by {off}" if series.options.comparator else f"are off by {off}"
    # Where the true values barely vary, any answer near their mean is "99% accurate".
    share = "" if _has(report, "near_baseline") else _percentages(series)
    return Answer(f"The {series.total:,} readings {how_far} on average{share}. {_bias(series, report)}")


def _has(report: Report, code: str) -> bool:
    return any(finding.code == code for finding in report.findings)


def _percentages(series: Series) -> str:
    """A clause to follow the size of the error, if percentages mean something."""
    if series.readings.count("zero_true") or series.readings.count("exceeding"):
        return ""
    error, accuracy = (
        series.metrics[name].shown(trim=True) for name in ("percent_error", "percent_accuracy")
    )
    return f", or {error}" if series.options.comparator else f": {error} error, {accuracy} accurate"


def _bias(series: Series, report: Report) -> str:
    bias = series.metrics["error"]
    if not series.readings.do_errors_vary and series.direction != "mixed":
        return f"Every one is {bias.shown().lstrip('−')} {series.direction}."
    if not bias.interval:
        return f"The mean error is {borne(bias)}, and whether that is a bias cannot be told: {bias.withheld}."
    size = with_interval(bias, series.options.confidence)
    if _has(report, "proportional_bias"):
        return f"They have a proportional bias. The mean error is {size}."
    if not _is_biased(bias):
        return no_bias_shown(bias, series.options.confidence)
    return f"They read {'high' if bias > 0 else 'low'}, with a bias of {size}."


def _is_biased(bias: Estimate) -> bool:
    return bias.interval is not None and not bias.interval.low <= 0 <= bias.interval.high


def _spread_and_advice(series: Series, report: Report) -> Iterator[str]:
    metrics = series.metrics
    if _has(report, "proportional_bias"):
        yield f"Spread: the errors have an SD of {borne(metrics['sd'])}, which includes that bias."
    else:
        yield f"Spread (precision): the errors have an SD of {borne(metrics['sd'])}."
    files = sum(receipt.file is not None for receipt in report.read)
    is_pooled = files > 1 and report.options.truth is None
    if len(report.groups) > 1:
        yield f"These figures pool {len(report.groups):,} groups, and each has its own below."
    elif series.readings.are_replicates and not is_pooled and series.clusters is None:
        yield from _advice_on_replicates(series)
    if is_pooled:
        yield f"The readings of {files:,} files are pooled, so any difference between them counts as spread."


def _advice_on_replicates(series: Series) -> Iterator[str]:
    bias, spread = series.metrics["error"], series.metrics["sd"]
    reference = "the other method" if series.options.comparator else "the truth"
    if abs(bias) > spread and (_is_biased(bias) or not spread):
        yield f"Bias is the larger fault: the readings agree with each other better than with {reference}."
    elif spread > abs(bias):
        yield "Spread is the larger fault, so averaging several readings would help."


def _figures(series: Series) -> Figures:
    """An amount whose tens are in doubt is shown without decimals."""
    whole = replace(series, options=series.options.but(digits=0))
    shown = []
    for each in common.chosen(series):
        is_rough = series.total > 1 and each.metric.unit is Unit.AMOUNT and is_whole_enough(each)
        shown.append(whole.metrics[each.metric.name] if is_rough else each)
    return Figures(shown, series.options.confidence, from_counts=False)


def _tolerance(series: Series) -> Iterator[Block]:
    tolerance, within = series.options.tolerance, series.within_tolerance
    if not tolerance:
        return
    size = percent(tolerance.size) if tolerance.relative else amount(tolerance.size)
    allowed = f"the tolerance of ±{size}"
    if series.total == 1:
        sentence = f"It is {'within' if within else 'outside'} {allowed}."
    else:
        sentence = f"{within:,} of {series.total:,} readings {is_or_are(within)} within {allowed}."
    yield Paragraph(sentence, "good" if within == series.total else "warning")


def _groups(report: Report) -> Iterator[Block]:
    if not report.groups:
        return
    biases, spreads = [], []
    for name in _listed_groups(report):
        group = report.groups[name]
        bias, spread, off, share = (
            group.metrics[each] for each in ("error", "sd", "absolute_error", "percent_error")
        )
        limits = [group.metrics[each] for each in ("agreement_low", "agreement_high")]
        agreement = " to ".join(map(borne, limits)) if limits[0].metric.headline else ""
        biases.append([name, f"{group.total:,}", borne(bias), borne_interval(bias), _verdict(group)])
        within = group.summary.details()["within_tolerance"]
        passing = "" if within is None else f"{within:,} of {group.total:,}"
        spreads.append([name, borne(spread), agreement, borne(off), share.shown(), passing])
    yield Heading("By group")
    header = ["Group", "Readings", "Bias", interval_heading(report.options.confidence), "Verdict"]
    yield Table(header, biases, "lrrll").without_empty_columns()
    header = ["Group", "SD", "Limits of agreement", "Absolute error", "Percent error", "In tolerance"]
    yield Table(header, spreads, "lrlrrr").without_empty_columns()
    yield from common.left_off(len(biases), len(report.groups), "groups")


def _listed_groups(report: Report) -> list[str]:
    """Every group's name or, from a long list, those of the most biased."""
    if len(report.groups) <= common.MOST_ROWS or report.options.all:
        return list(report.groups)
    sizes = {
        name: abs(group.metrics["error"]) for name, group in passing_groups(report).items() if group.total
    }
    return sorted(sizes, key=lambda name: -sizes[name])[: common.MOST_ROWS]


def _verdict(group: Report) -> str:
    bias, codes = group.metrics["error"], {finding.code for finding in group.findings}
    if group.total and not group.metrics["absolute_error"]:
        return "exact"
    if not bias.interval:
        return bias.withheld or "too few readings"
    verdicts = [text for code, text in _VERDICTS.items() if code in codes]
    if _is_biased(bias):
        verdicts.insert(0, "reads high" if bias > 0 else "reads low")
    return ", ".join(verdicts) or "no bias shown"


def _each_reading(series: Series) -> Iterator[Block]:
    """The table that the sums in the working come from."""
    if not 1 < series.total <= _LISTED_READINGS or len(series.readings.sample) < series.total:
        return
    rows = []
    for measured, true in series.readings.sample:
        error: Any = measured - true
        share = abs(error / true) * 100 if true else float("nan")
        terms = (measured, true, error, abs(error), share, error**2, (error - series.values["error"]) ** 2)
        rows.append(list(map(amount, terms)))
    names = ("error", "absolute_error", "percent_error", "squared_error", "deviation")
    lacking = ["percent_error"] if series.readings.count("zero_true") else []
    sums = ["" if name in lacking else amount(series.values[f"sum_{name}"]) for name in names]
    header = ["Measured", "True", "Error", "Absolute", "Percent", "Error²", "(Error − mean)²"]
    yield Table(header, [*rows, ["Σ", "", *sums]], "rrrrrrr")
