"""The calculator's modes: the command behind each, and its examples."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from fourfold.api.commands import Command, find_command
from fourfold.options.record import Option, Topic

_FOR_ROWS = ("by", "truth", "id", "where", "labels", "missing")


class Mode(NamedTuple):
    """A page for one command. It opens on the first example, and `queue` is where slow work queues.

    `as_printed` figures get no % sign, since their own form and digits are what is being checked.
    """

    name: str
    tab: str
    question: str
    examples: Mapping[str, str]
    queue: str | None = None
    as_printed: bool = False
    command_name: str = ""
    takes_files: bool = False

    @property
    def first_example(self) -> str:
        return next(iter(self.examples.values()))

    @property
    def command(self) -> Command:
        return find_command(self.command_name or self.name)

    @property
    def options(self) -> dict[str, Option[Any]]:
        """All that a request can pass to the call. None of them names a file on the server."""
        offered = {name: record for name, record in self.command.options.items() if record.takes != "FILE"}
        if self.takes_files:
            return offered
        return {
            name: record
            for name, record in offered.items()
            if record.topic is not Topic.FILE and name not in _FOR_ROWS
        }


_MODES = (
    Mode(
        "counts",
        "Counts",
        "How accurate is this test or model?",
        {
            "A fair test": "tp=45&fp=5&fn=10&tn=40",
            "Everyone passes": "tp=900&fp=100&fn=0&tn=0&classes=passes,fails",
            "A rare disease": "tp=40&fp=30&fn=10&tn=920&classes=ill,healthy",
            "A fraud detector that never fires": "tp=0&fp=0&fn=10&tn=990&classes=fraud,honest",
        },
    ),
    Mode(
        "rates",
        "Rates",
        "What will a test do in this population?",
        {
            "A general clinic": "sensitivity=0.9&specificity=0.8&prevalence=0.1",
            "A specialist clinic": "sensitivity=0.9&specificity=0.8&prevalence=0.9",
            "Screening for a rare disease": "sensitivity=0.99&specificity=0.99&prevalence=0.001&total=100000",
        },
    ),
    Mode(
        "measure",
        "Measurement",
        "How far off is this reading?",
        {
            "One reading": "measured=9.6&true=10",
            "Precise, not accurate": "measured=10.8+10.9+10.8+10.7+10.8&true=10&tolerance=5%25",
            "Accurate on average": "measured=9.2+10.7+10.1+9.4+10.6&true=10&tolerance=5%25",
            "Near zero": "measured=0.5&true=0.1",
        },
        queue="facts",
    ),
    Mode(
        "solve",
        "From what I know",
        "What follows from the facts I have?",
        {
            "An exam question": "total=1000&positives=50&tp=40&fp=30",
            "From a paper": "total=200&positives=80&sensitivity=0.85&specificity=0.95",
            "One fact short": "total=1000&positives=50&tp=40",
            "Facts that clash": "total=100&positives=30&tp=40",
        },
        queue="facts",
    ),
    Mode(
        "check",
        "Check a claim",
        "Can these printed figures be true?",
        {
            "One table fits": "total=100&positives=55&accuracy=0.85&sensitivity=0.82",
            "Many fit": "total=100&accuracy=0.85&sensitivity=0.82",
            "None can": "total=100&accuracy=0.95&sensitivity=0.82&specificity=0.89",
        },
        queue="search",
        as_printed=True,
    ),
    Mode(
        "plan",
        "Plan",
        "How many cases do I need?",
        {
            "A test set": "accuracy=0.9&margin=0.02",
            "A clinic's study": "sensitivity=0.9&specificity=0.85&prevalence=0.2&margin=0.05",
            "A new model against the old": "only_a=0.15&only_b=0.05",
            "I have 200 cases": "accuracy=0.9&total=200",
        },
        queue="facts",
    ),
)
MODES = {mode.name: mode for mode in _MODES}
