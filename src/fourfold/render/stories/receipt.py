"""What was read, and what was done with rows that could not be scored as they stand."""

from collections.abc import Iterator, Mapping, Sequence

from fourfold.data.receipt import BLANK, Receipt
from fourfold.data.roles import ACTUAL, PREDICTED, TRUE, Role
from fourfold.options.masks import MaskOptions
from fourfold.render.blocks import Block, Paragraph
from fourfold.reports.report import Report
from fourfold.spelling import loosely
from fourfold.words import counted, joined, listed, shortened

_MOST_FILES = 3
_MOST_LINES = 4
_LONGEST_NAME = 60
_WITHOUT_TRUTH = {ACTUAL: "the comparator", TRUE: "the comparator", PREDICTED: "the test"}
"""What columns are called when two methods are compared, and neither is the truth."""


def what_was_read(report: Report) -> Iterator[Block]:
    captions = _WITHOUT_TRUTH if report.options.comparator else {}
    sentences = _sentences([receipt for receipt in report.read if receipt.columns], captions)
    sentences += [note for receipt in report.read for note in receipt.notes]
    reasons = {"filtered": "filtered out", "ignored": "ignored"}
    row = row_noun(report)
    for name, cases in report.excluded.items():
        if cases:
            sentences.append(f"{counted(cases, f'{row} was', f'{row}s were')} {reasons[name]}.")
    if sentences:
        yield Paragraph(" ".join(sentences), "aside")


def row_noun(report: Report) -> str:
    """A mask has rows of its own, so its cases are called cells."""
    return "cell" if isinstance(report.options, MaskOptions) else "row"


def _sentences(receipts: Sequence[Receipt], captions: Mapping[Role, str]) -> list[str]:
    files = [receipt for receipt in receipts if receipt.file is not None]
    frames = (f"Columns: {_columns(receipt, captions)}." for receipt in receipts if receipt.file is None)
    sentences = list(dict.fromkeys(frames))
    for receipt in files[:_MOST_FILES]:
        sentences.append(f"Read {_place(receipt)}: {_columns(receipt, captions)}.")
        if receipt.skipped:
            sentences.append(f"Skipped {_skipped(receipt)}.")
    if others := files[_MOST_FILES:]:
        rows = counted(sum(receipt.rows or 0 for receipt in others), "row")
        sentences.append(f"Read {rows} of {counted(len(others), 'more file')}.")
        if skipped := sum(len(receipt.skipped) for receipt in others):
            sentences.append(f"Skipped {counted(skipped, 'line')} there.")
    return sentences


def _noun(receipt: Receipt) -> str:
    return "line" if receipt.sheet is None else "row"


def _place(receipt: Receipt) -> str:
    """A header in the first line goes without saying."""
    parts = [shortened(str(receipt.file), _LONGEST_NAME)]
    if receipt.rows is not None:
        parts = [f"{counted(receipt.rows, 'row')} of {parts[0]}"]
    if receipt.sheet is not None:
        parts.append(f"sheet {shortened(receipt.sheet)}")
    if receipt.header_line not in (None, 1):
        parts.append(f"under the header in {_noun(receipt)} {receipt.header_line:,}")
    return ", ".join(parts)


def _columns(receipt: Receipt, captions: Mapping[Role, str]) -> str:
    """Columns that play one part are told together."""
    parts = []
    for role in {each.at(0): None for each in receipt.columns}:
        names = [receipt.columns[each] for each in role.among(receipt.columns)]
        is_plain = role not in captions and list(map(loosely, names)) == [role.name]
        parts.append(listed(names) if is_plain else f"{listed(names)} as {captions.get(role, role.caption)}")
    has_lists = any(role.at(0) != role for role in receipt.columns)
    return "; ".join(parts) if has_lists else joined(parts)


def _skipped(receipt: Receipt) -> str:
    """The lines for each reason. Blank ones are only counted."""
    lines: dict[str, list[int]] = {}
    for each in receipt.skipped:
        lines.setdefault(each.why, []).append(each.line)
    blank = lines.pop(BLANK, [])
    parts = [f"{_numbers(numbers, _noun(receipt))}, {why}" for why, numbers in lines.items()]
    if blank:
        parts.append(counted(len(blank), f"blank {_noun(receipt)}"))
    if len(parts) > 1:
        parts[-1] = f"and {parts[-1]}"
    return "; ".join(parts)


def _numbers(lines: Sequence[int], noun: str) -> str:
    if len(lines) == 1:
        return f"{noun} {lines[0]:,}"
    if len(lines) > 2 and lines[-1] - lines[0] == len(lines) - 1:
        return f"{noun}s {lines[0]:,} to {lines[-1]:,}"
    shown = [f"{line:,}" for line in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        shown.append(f"{len(lines) - _MOST_LINES:,} more")
    return f"{noun}s {joined(shown)}"
