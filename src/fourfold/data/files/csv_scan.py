"""A delimited file as DuckDB is to read it: all text, in a fixed dialect, with no sniffing."""

import io
from itertools import islice

from fourfold.data.files.duck import UNCOMPRESSED, Scan, literal, location
from fourfold.data.files.opening import File
from fourfold.data.files.rows import SUMMARY, SUMMED_ROLES, Header


def suits_duckdb(file: File, header: Header) -> bool:
    """Whether DuckDB would see the same rows as the csv module does, if it reads the file at all."""
    lines = list(islice(io.StringIO(file.head, newline=""), header.row + 2))
    titles, names = lines[: header.row], lines[header.row]
    return (
        file.is_utf8
        # It skips lines, not rows, so no quoted line break may come before the data.
        and not any('"' in line for line in titles)
        and names.count('"') % 2 == 0
        # It takes the line end from the first line, and may find no rows at all under another.
        and len({line[len(line.rstrip("\r\n")) :] for line in lines} - {""}) < 2
        # It allows just one space before an opening quote.
        and '  "' not in file.head
        and not (header.places.keys() & SUMMED_ROLES and SUMMARY.search(file.tail()))
    )


def scan(file: File, delimiter: str, header: Header, decimal: str | None, *, filtered: bool) -> Scan:
    """`filtered` leaves out blank rows and repeated headers, which takes reading every column."""
    types = ", ".join(f"c{place}: 'VARCHAR'" for place in range(len(header.names)))
    settings = [
        location(file),
        UNCOMPRESSED,
        "auto_detect = false, strict_mode = true, buffer_size = 4194304",
        f"""delim = {literal(delimiter)}, quote = '"', escape = '"'""",
        f"header = true, skip = {header.row}, columns = {{{types}}}",
    ]
    columns = {role: f"c{place}" for role, place in header.places.items()}
    keep = _is_data(header) if filtered else "true"
    return Scan(file, f"read_csv({', '.join(settings)})", columns, header.marks(decimal), keep)


def _is_data(header: Header) -> str:
    def spells(names: list[str]) -> str:
        spaces = r"'[\s\pZ\x{feff}\x{200b}]'"
        return " AND ".join(
            f"lower(regexp_replace(coalesce(c{place}, ''), {spaces}, '', 'g')) = {literal(name)}"
            for place, name in enumerate(names)
        )

    is_blank = spells([""] * len(header.names))
    is_header = (
        spells(["".join(name.lower().split()) for name in header.names]) if header.repeats() else "false"
    )
    # Most rows are settled by the first letter of one cell.
    key = next(iter(header.places.values()))
    initial = header.names[key][:1] or " "
    letter = f"ascii(c{key})"
    cases = f"{ord(initial.lower()[0])}, {ord(initial.upper()[0])}"
    is_plain = f"{letter} BETWEEN 33 AND 126 AND {letter} NOT IN ({cases})"
    return f"CASE WHEN {is_plain} THEN true ELSE NOT (({is_blank}) OR ({is_header})) END"
