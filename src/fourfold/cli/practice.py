"""The command that asks questions and marks the answers."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import click

from fourfold.cli.declaring import click_options, own_option
from fourfold.lesson import worksheet as paper
from fourfold.lesson.generator import MAX_LENGTH, USUAL_LENGTH, PracticeSheet, sheet
from fourfold.lesson.levels import LEVELS
from fourfold.lesson.marking import Feedback, mark_answer
from fourfold.lesson.printing import save_sheet
from fourfold.lesson.questions import QuestionPart
from fourfold.render import text
from fourfold.render.blocks import Answer, Block, Paragraph
from fourfold.words import counted, printable

_HELP = """Can I work these out myself? Each answer is marked, and a slip is named.

\b
Examples:
  fourfold practice --level 1 --questions 3
  fourfold practice --seed 7 --worksheet sheet.html
"""
_OPTIONS = {
    "seed": own_option("N", "The same seed gives the same questions. Default: a new one."),
    "level": own_option("N", f"{'; '.join(f'{n}: {name}' for n, name in LEVELS.items())}. Default: all."),
    "questions": own_option("N", f"How many to ask, up to {MAX_LENGTH}. Default: {USUAL_LENGTH}."),
    "worksheet": own_option(
        "FILE", "Write the questions to this .html, .md, .tex or .txt file, and the key beside it."
    ),
}


def practice() -> click.Command:
    summary = "Practise with marked questions, or print a worksheet."
    return click.Command("practice", None, _practise, [*click_options(_OPTIONS)], _HELP, short_help=summary)


def _practise(worksheet: str | None, **options: Any) -> int:
    chosen = sheet(**options)
    if worksheet is None:
        _quiz(chosen)
    else:
        questions, key = (printable(str(path)) for path in save_sheet(chosen, worksheet))
        click.echo(f"{chosen.description}. Wrote {questions} and its key, {key}.", err=True)
    return 0


def _quiz(chosen: PracticeSheet) -> None:
    _show(
        [Answer(chosen.description), Paragraph(f"{paper.HOW_TO_ANSWER} Press Enter to skip, or q to stop.")]
    )
    scored = tried = 0
    try:
        with suppress(EOFError):
            for part, feedback in _marked(chosen):
                tried += part.marks
                scored += part.marks if feedback.outcome == "right" else 0
    finally:  # Ctrl-C gets a score too.
        score = f"You scored {scored} of {counted(tried, 'mark')}." if tried else "No answers were marked."
        level = f" --level {chosen.level}" if chosen.level else ""
        length = f" --questions {len(chosen.questions)}" if len(chosen.questions) != USUAL_LENGTH else ""
        _show(
            [
                Answer(score),
                Paragraph(f"For these again: fourfold practice --seed {chosen.seed}{level}{length}"),
            ]
        )


def _marked(chosen: PracticeSheet) -> Iterator[tuple[QuestionPart, Feedback]]:
    """The working waits for a question's last part, since it gives the other parts away."""
    for number, question in enumerate(chosen.questions, 1):
        _show(paper.setting_out(number, question))
        needs_working = False
        for letter, part in question.lettered.items():
            _show(list(paper.asking(question.label(letter), part)))
            if feedback := _ask(part):
                needs_working |= feedback.outcome != "right"
                yield part, feedback
        if needs_working:
            _show([Answer("Working"), *question.model_answer])


def _ask(part: QuestionPart) -> Feedback | None:
    """Nothing, once piped answers have run out: the remaining questions are then only listed."""
    at_terminal = sys.stdin is not None and sys.stdin.isatty()
    while True:
        if at_terminal:
            click.echo("> ", nl=False)
        # Read as bytes, so that text in another encoding is a wrong answer and not a crash.
        line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace") if sys.stdin else ""
        answer = line.removeprefix("\ufeff").strip()
        if answer.lower() in ("q", "quit") or (at_terminal and not line):
            raise EOFError
        if not line:
            return None
        if not answer:
            _show([Paragraph("Skipped.")], gap=False)
            return Feedback("wrong", "")
        feedback = mark_answer(part, answer)
        # A pipe is never asked twice, or every later answer would meet the wrong part.
        headline = feedback.headline if at_terminal or feedback.outcome != "again" else "No mark."
        echo = [] if at_terminal else [Answer(f"> {answer[:100]}")]
        _show([*echo, Paragraph(f"{headline} {feedback.message}")], gap=False)
        if feedback.outcome != "again" or not at_terminal:
            return feedback


def _show(blocks: Sequence[Block], gap: bool = True) -> None:
    click.echo("\n" * gap + text.write(blocks, encoding=sys.stdout.encoding or "ascii"), nl=False)
