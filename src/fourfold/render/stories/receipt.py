"""What was read, and what was done with rows that could not be scored as they stand."""

from collections.abc import Iterator

from fourfold.data.columns import squashed
from fourfold.data.receipt import Receipt
from fourfold.render.blocks import Block, Paragraph
from fourfold.reports.report import Report
from fourfold.words import counted, joined, quoted


def what_was_read(report: Report) -> Iterator[Block]:
    sentences = list(dict.fromkeys(_columns(receipt) for receipt in report.read if receipt.columns))
    sentences += [note for receipt in report.read for note in receipt.notes]
    reasons = {"filtered": "filtered out", "ignored": "ignored"}
    for name, cases in report.excluded.items():
        if cases:
            sentences.append(f"{counted(cases, 'row was', 'rows were')} {reasons[name]}.")
    if sentences:
        yield Paragraph(" ".join(sentences), "aside")


def _columns(receipt: Receipt) -> str:
    columns = (
        quoted(name) if squashed(name) == role.name else f"{quoted(name)} as {role.caption}"
        for role, name in receipt.columns.items()
    )
    return f"Columns: {joined(columns)}."
