"""Choosing the one block of a file that is its matrix."""

from collections.abc import Iterable, Sequence

from fourfold.data.files.layout.skips import spelt_run
from fourfold.data.labels import MOST_CHOICES
from fourfold.data.matrices.blocks import Block, blocks_in
from fourfold.data.matrices.cells import CutLine, is_number
from fourfold.data.matrices.names import key_of, matched
from fourfold.errors import Choice, InputError
from fourfold.words import joined, quoted


def best_blocks(cuttings: Iterable[Sequence[CutLine]]) -> list[Block]:
    """The blocks that are most like a matrix. Of two cuttings that read a table equally, the first wins."""
    found: list[Block] = []
    for lines in cuttings:
        for block in blocks_in(lines):
            rivals = [each for each in found if _overlap(each, block)]
            if all(_clarity(block) > _clarity(each) for each in rivals):
                found = [*(each for each in found if not _overlap(each, block)), block]
    if any(len(each.classes) > 1 for each in found):  # Then named lines with no header are only a summary.
        found = [each for each in found if each.top or not each.side]
    best = max(map(_rank, found), default=None)
    return sorted((each for each in found if _rank(each) == best), key=lambda each: each.span.start)


def are_copies(blocks: Sequence[Block]) -> bool:
    """Whether one table was printed several times."""
    if len(blocks) == 1:
        return True
    tables = [(each.top, [row.cells for row in each.rows if len(row.numbered()) > 1]) for each in blocks]
    return all(table == tables[0] and table[1] for table in tables)


def _rank(block: Block) -> tuple[bool, bool]:
    return block.is_matrix_like, block.holds_counts


def _clarity(block: Block) -> tuple[bool, ...]:
    """How well a cutting has read a table."""
    return *_rank(block), len(block.classes) > 1, all(block.top[:2])


def _overlap(one: Block, other: Block) -> bool:
    if one.lines is other.lines:
        return False
    return one.span.start in other.span or other.span.start in one.span


def refuse_abridged(block: Block) -> None:
    """A large array or frame is printed with dots in place of its middle."""
    for line in block.lines:
        is_near = block.span.start <= line.number <= block.span.stop
        if is_near and any(cell.startswith(("...", "…")) or " ..." in cell for cell in line.cells):
            raise InputError(
                f"Line {line.number} has dots where cells were left out. Print the whole matrix, or save it.",
                "data",
            )


def ask_which(tables: Sequence[range], what: str) -> InputError:
    """The question of which lines to read."""
    spans = list(map(spelt_run, tables))
    if len(set(spans)) < len(spans):
        return InputError(f"There are {len(spans)} {what}. Give one of them on its own.", "data")
    choices = [
        Choice(f"Read lines {span}", {"skip": ",".join(each for each in spans if each != span)})
        for span in spans[:MOST_CHOICES]
    ]
    return InputError(
        f"There are {len(spans)} {what}, in lines {joined(spans[:MOST_CHOICES])}. "
        f"Leave out all but one: `--skip {choices[0].options['skip']}` reads the first.",
        "skip",
        choices,
    )


def refuse_parted_rows(block: Block) -> None:
    """A row may have been left outside the block, by words in its cells or by a note before it."""
    side = block.layout.side
    if side is None or not block.top:
        return
    lacking = {key_of(name) for name in block.labels[1]} - {key_of(name) for name in block.labels[0]}
    between = [line for line in block.lines if block.span.start < line.number < block.rows[0].number]
    near = [*between, *block.below[: len(block.top) + 3]]
    labels = matched([*block.side, *(line.at(side) for line in near)], block.top)[0][len(block.side) :]
    for line, label in zip(near, labels, strict=True):
        cells = [line.at(place) for place in block.places]
        is_next = line.number == block.span.stop and label and all(cells)
        if not is_next and not (label and key_of(label) in lacking and any(cells)):
            continue
        skip = Choice(f"Line {line.number} is not a row of the table", {"skip": str(line.number)})
        if word := next((cell for cell in cells if not is_number(cell) and cell), None):
            raise InputError(
                f"Line {line.number} looks like a row of the table, but {quoted(word)} is not a count. "
                f"Mend it, or add `--skip {line.number}` if the line is a note.",
                "skip",
                [skip] if key_of(label) not in lacking else [],
            )
        gap = spelt_run(range(block.span.stop, line.number))
        raise InputError(
            f"Line {line.number} has counts for {quoted(label)}, but other lines part it from the table. "
            f"Add `--skip {gap}` if it belongs there, or `--skip {line.number}` if not.",
            "skip",
            [Choice(f"Line {line.number} is a row of the table", {"skip": gap}), skip],
        )
