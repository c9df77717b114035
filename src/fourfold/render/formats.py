"""The output formats. Each loads only when it is asked for."""

from fourfold.options.record import one_of
from fourfold.reports.report import Report

FORMATS = {
    "text": ".txt",
    "json": ".json",
    "markdown": ".md",
    "csv": ".csv",
    "latex": ".tex",
    "html": ".html",
}
"""Each format, with the file ending that implies it."""
_MOST_INDENTED = 200


def render(report: Report, format: str) -> str:
    match one_of(format, FORMATS, "format"):
        case "json":
            import json

            keys = report.to_dict()
            # Indenting gives up the fast encoder, and nobody reads thousands of classes by eye.
            model = keys.get("a", keys)
            is_long = len(keys.get("groups", ())) + len(model.get("cells", ())) > _MOST_INDENTED
            return (
                json.dumps(keys, indent=None if is_long else 2, allow_nan=False, check_circular=False) + "\n"
            )
        case "csv":
            from fourfold.render.records import write_csv

            return write_csv(report)
        case "html":
            from fourfold.render.html import standalone

            return standalone(report)
        case "markdown":
            from fourfold.render.markdown import write
        case "latex":
            from fourfold.render.latex import write
        case _:
            from fourfold.render.text import write
    from fourfold.render.stories import document

    return write(document(report))
