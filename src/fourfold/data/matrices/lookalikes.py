"""Tables that are given as a matrix, and are something else."""

import re
from collections.abc import Sequence

from fourfold.data.matrices.cells import CutLine, counts_up, is_number, is_share
from fourfold.data.matrices.choosing import ask_which
from fourfold.data.matrices.names import role_in, words_in
from fourfold.data.naming import names_a_count
from fourfold.errors import InputError
from fourfold.words import printable

_CELL = re.compile(r"(?:([tf])([pn])|(true|false) (pos|neg)(?:atives?|itives?)?)(?: [tf][pn])?")
_NAMED_COUNT = re.compile(
    rf"\b({_CELL.pattern})(?: \([tf][pn]\))?[\t :='\"]+(?P<count>-?\d+(?:[.,]\d+)*%?)(?![.,]?\w)",
    re.IGNORECASE,
)
_PROBE = 30


def four_counts(lines: Sequence[CutLine]) -> list[list[str]] | None:
    """The matrix of a table that names TP, FP, FN and TN once, each with its count beside or under it."""
    text = "\n".join("\t".join(line.cells) for line in lines).replace("_", " ")
    pairs = _under_names(lines) or [(found[1], found["count"]) for found in _NAMED_COUNT.finditer(text)]
    counts = {cell_named(name): count for name, count in pairs}
    if not len(pairs) == len(counts) == 4:
        return None
    return [
        ["", "actual positive", "actual negative"],
        ["predicted positive", counts["tp"], counts["fp"]],
        ["predicted negative", counts["fn"], counts["tn"]],
    ]


def _under_names(lines: Sequence[CutLine]) -> list[tuple[str, str]]:
    """Each of the four names in a header, with the count under it."""
    for place, header in enumerate(lines):
        cells = header.spaced.split() or header.cells
        names = {column: cell for column, cell in enumerate(cells) if cell_named(cell)}
        if len(names) != 4:
            continue
        rows = [row for row in lines[place + 1 :] if all(is_number(row.at(column)) for column in names)]
        if len(rows) > 1:
            raise ask_which([range(row.number, row.number + 1) for row in rows], "rows of TP, FP, FN and TN")
        if rows and (not header.spaced or len(rows[0].cells) == len(cells)):
            return [(name, rows[0].at(column)) for column, name in names.items()]
    return []


def cell_named(text: str) -> str | None:
    """ "tp", "fp", "fn" or "tn", if the text is a name for one."""
    found = _CELL.fullmatch(words_in(text)) if len(text) < 30 else None
    return "".join(part[0] for part in found.groups() if part) if found else None


def refuse_rows_of_labels(lines: Sequence[CutLine]) -> None:
    """Rows that each hold two labels, and perhaps a count, are for evaluate."""
    for place, header in enumerate(lines[:5]):
        rows = lines[place + 1 : place + _PROBE]
        names = {column: name for column, name in enumerate(header.cells) if name}
        roles = {role_in(name): column for column, name in names.items()}
        counts = [column for column, name in names.items() if names_a_count(name)]
        pair = [roles[role] for role in ("actual", "predicted") if role in roles]
        is_named = len(pair) == 2
        if not is_named and counts:
            pair = [column for column in names if column != counts[-1]]
        if len(pair) != 2 or not _share_labels(rows, pair, is_named):
            continue
        options = f"`--actual {printable(names[pair[0]])}` `--predicted {printable(names[pair[1]])}`"
        others = [column for column in counts or names if column not in pair]
        if len(others) == 1 and _are_counts([row.at(others[0]) for row in rows]):
            options += f" `--count {printable(names[others[0]])}`"
        raise InputError(f"These are rows of labels, not a matrix. Use evaluate, with {options}.", "data")


def _share_labels(rows: Sequence[CutLine], columns: Sequence[int], is_named: bool) -> bool:
    first, second = ([row.at(column) for row in rows] for column in columns)
    repeats = len(set(first)) < len(first) or first == second
    return (is_named or repeats) and all(first) and bool(set(first) & set(second))


def _are_counts(cells: Sequence[str]) -> bool:
    """Whether a column holds whole numbers that do not just number the rows."""
    return all(is_number(cell) and not is_share(cell) for cell in cells) and not counts_up(cells)


def refuse_report(text: str) -> None:
    """Each class's precision and recall do not say which class its errors went to."""
    if re.search(r"\bprecision\b.*\brecall\b.*\bsupport\b", text, re.IGNORECASE):
        raise InputError(
            "This is a classification report, not a matrix: it does not say which classes were confused. "
            "Give the confusion matrix, or give the rows to evaluate. For two classes, solve can find the "
            "counts from one class's `--precision` and `--recall` and the `--total`.",
            "data",
        )
