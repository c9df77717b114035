"""Which axis is the actual class, and what the classes on each are called."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from fourfold.data.matrices.blocks import Block
from fourfold.data.matrices.cells import CutLine
from fourfold.data.matrices.margins import COLUMNS, ROWS, Margins
from fourfold.data.matrices.names import LEGEND, key_of, role_in
from fourfold.errors import Choice, InputError
from fourfold.words import quoted

_OTHER = {"actual": "predicted", "predicted": "actual"}
_ANSWERS = {
    "actual": Choice("Each row is an actual class", {"rows": "actual"}),
    "predicted": Choice("Each row is a predicted class", {"rows": "predicted"}),
}
_SLASH = re.compile(r"[\\/|]+")
_POINTERS = {ROWS: r"[↓⬇▼]|\brows?\b", COLUMNS: r"[→➡►]|-+>|\bcol(?:umn)?s?\b"}


def role_of_rows(margins: Margins, given: str | None) -> tuple[str, list[str]]:
    """What the rows are, as the headings say or else as the caller does, and a note if it is a guess."""
    block = margins.block
    said = {
        role if axis == ROWS else _OTHER[role] for axis, text in _headings(margins) if (role := role_in(text))
    }
    if len(said) == 1:
        [named] = said
        if given and given != named:
            message = f"`--rows` says {given}, but the table's own headings put {named} in the rows."
            raise InputError(f"{message} Drop the option.", "rows", [_ANSWERS[named]])
        return named, []
    if given:
        return given, []
    if not said and (guess := _guess_from_corner(block)):
        return guess, [f"The rows were taken as {guess}, from the corner {quoted(_corner(block))}."]
    raise ask_for_rows()


def ask_for_rows() -> InputError:
    return InputError(
        "The table does not say for certain which way round it is, "
        "and swapping its axes swaps precision with recall. "
        "Add `--rows actual` (as scikit-learn prints it) or `--rows predicted` (as R's caret does).",
        "rows",
        list(_ANSWERS.values()),
    )


def _guess_from_corner(block: Block) -> str | None:
    """A corner with one name could mean either axis, so it counts only with a further sign."""
    corner = _corner(block)
    role = role_in(corner)
    if role and corner.endswith(":"):  # It introduces the labels that follow it.
        return _OTHER[role]
    is_from_frame = block.side[-1:] == block.top[-1:] == ["All"]  # A frame puts its index's name there.
    return role if is_from_frame else None


def _corner(block: Block) -> str:
    return " ".join(block.layout.names[: block.layout.start]).strip()


def _headings(margins: Margins) -> Iterator[tuple[int, str]]:
    """Each piece of text that certainly describes one axis."""
    block, layout = margins.block, margins.block.layout
    for axis, written in ((ROWS, block.side), (COLUMNS, block.top)):
        for place in margins.kept(axis) if written else ():
            label = block.labels[axis][place]
            if written[place].endswith(label):
                yield axis, written[place].removesuffix(label)
            else:
                yield axis, written[place].replace(label, " ", 1)
    yield from _pointed(_corner(block))
    for line in block.above[-2:]:
        yield from _pointed(line.spaced or " ".join(line.cells), is_title=True)
    if layout.side is not None and layout.side < layout.start:
        yield from ((ROWS, " ".join(block.rows[row].cells[: layout.side])) for row in margins.kept(ROWS))
    if layout.header is None:
        return
    beyond = " ".join(layout.names[block.places[-1] + 1 :])
    if beyond.startswith(("<-", "←")):
        yield COLUMNS, beyond
    # A name on a line of its own under the header is that of the rows, and leaves the corner to the columns.
    under = [line for line in block.lines if layout.header.number < line.number < block.rows[0].number]
    if len(under) == 1 and sum(map(bool, under[0].cells)) == 1:
        yield ROWS, under[0].lead()
        yield COLUMNS, _corner(block)
    for line in block.above[-2:]:
        heading = _heading_over(margins, line)
        yield COLUMNS, heading
        if heading and line is block.above[-1] and not under and not _SLASH.search(_corner(block)):
            yield ROWS, _corner(block)


def _heading_over(margins: Margins, line: CutLine) -> str:
    """The few words of a line that stand over the counts. A title is longer, or starts further left."""
    block = margins.block
    if line.spaced:
        is_over = line is block.above[-1] and line.spaced[0].isspace()
        words = line.spaced.split() if is_over else []
    else:
        places = [block.places[column] for column in margins.kept(COLUMNS)]
        words = " ".join(line.at(place) for place in places if place).split()
    return " ".join(words) if len(set(words)) <= 3 else ""


def _pointed(text: str, is_title: bool = False) -> Iterator[tuple[int, str]]:
    """The parts of a corner or title that an arrow, a word such as "rows", or a slash ties to an axis."""
    pointer = "|".join(_POINTERS.values())
    pointers = list(re.finditer(pointer, text, re.IGNORECASE))
    if not pointers:
        parts = _SLASH.split(text)
        if len(parts) == 2 and not is_title:
            yield from zip((ROWS, COLUMNS), parts, strict=True)
        return
    parts = re.split(pointer, text, flags=re.IGNORECASE)
    # Either each name comes before its pointer, or each comes after.
    for found, part in zip(pointers, parts if role_in(parts[0]) else parts[1:], strict=False):
        yield ROWS if re.fullmatch(_POINTERS[ROWS], found[0], re.IGNORECASE) else COLUMNS, part


def class_labels(margins: Margins, classes: Sequence[str]) -> tuple[list[str], list[str]]:
    """The labels of the rows and of the columns that were kept."""
    block = margins.block
    side, top = (
        [labels[place] for place in margins.kept(axis)] if labels else []
        for axis, labels in enumerate(block.labels)
    )
    is_title = block.rows[0].spaced and classes and not set(map(key_of, top)) & set(map(key_of, classes))
    if not side and is_title:
        top = []
    for labels in (side, top):
        repeated = [label for label, times in Counter(labels).items() if times > 1 or not label]
        if repeated:
            fault = f"{quoted(repeated[0])} stands twice" if repeated[0] else "one has none"
            raise InputError(f"Each row and column of counts needs a label of its own, but {fault}.", "data")
    if not (side and top):
        names = square_labels((len(margins.kept(ROWS)), len(margins.kept(COLUMNS))), side or top, classes)
        return names, names
    legend = dict(label.split(LEGEND, 1) for label in side if LEGEND in label)
    if legend and legend.keys() >= set(top):
        return list(legend.values()), [legend[label] for label in top]
    return side, top


def square_labels(shape: Sequence[int], found: Sequence[str], classes: Sequence[str]) -> list[str]:
    """The labels of both axes, for a table that labels one at most."""
    names = list(found or classes) or [f"class {place + 1}" for place in range(shape[0])]
    size = len(set(names))
    if tuple(shape) != (size, size):
        raise InputError(
            f"The table has {shape[0]} rows and {shape[1]} columns of counts for {size} classes. "
            "Give each class one row and one column, or label them all.",
            "classes" if classes else "data",
        )
    return names
