"""A sheet of questions, and its separate key, as documents."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from fourfold.lesson.generator import PracticeSheet
from fourfold.lesson.questions import ExamQuestion, MultipleChoice, QuestionPart
from fourfold.render.blocks import Answer, Block, Heading, Paragraph
from fourfold.words import counted

HOW_TO_ANSWER = "Answer with a decimal, a percentage or a fraction. Keep at least two significant figures."
_MARK_SCHEME = "Where a calculation has two marks, one is for the method and one for the answer."
_BLANK = "_" * 16
_LINES_PER_MARK = 2


class Passage(NamedTuple):
    """A question or its answer, which should not be split between pages. `room` is in empty lines."""

    blocks: Sequence[Block]
    room: int = 0


class Paper(NamedTuple):
    title: str
    preamble: Sequence[Block]
    passages: Sequence[Passage]

    def written(self, write: Callable[[Sequence[Block]], str], empty_line: str = "\n") -> str:
        pieces = [write([Answer(self.title), *self.preamble])]
        pieces += [write(passage.blocks) + empty_line * passage.room for passage in self.passages]
        return "\n".join(pieces)


def worksheet(sheet: PracticeSheet) -> Paper:
    passages = []
    for number, question in enumerate(sheet.questions, 1):
        blocks = setting_out(number, question)
        for letter, part in question.lettered.items():
            blocks += asking(question.label(letter), part, "" if isinstance(part, MultipleChoice) else _BLANK)
        passages.append(Passage([*blocks, Paragraph("Working:")], _LINES_PER_MARK * question.marks))
    preamble = [
        _rubric(sheet, f"Show your working. {HOW_TO_ANSWER}"),
        Paragraph(f"Name {_BLANK * 2} Date {_BLANK}"),
    ]
    return Paper("Accuracy: worksheet", preamble, passages)


def key(sheet: PracticeSheet) -> Paper:
    passages = [
        Passage([_heading(number, question), *question.model_answer])
        for number, question in enumerate(sheet.questions, 1)
    ]
    return Paper("Accuracy: answer key", [_rubric(sheet, _MARK_SCHEME)], passages)


def setting_out(number: int, question: ExamQuestion) -> list[Block]:
    return [_heading(number, question), Paragraph(question.story), *question.given]


def asking(label: str, part: QuestionPart, blank: str = "") -> Iterator[Block]:
    yield Paragraph(f"{label}{part.prompt} [{counted(part.marks, 'mark')}] {blank}".rstrip())
    if isinstance(part, MultipleChoice):
        yield from (Paragraph(f"{letter}. {each.text}", "aside") for letter, each in part.lettered.items())


def _heading(number: int, question: ExamQuestion) -> Heading:
    return Heading(f"Question {number} ({counted(question.marks, 'mark')})")


def _rubric(sheet: PracticeSheet, advice: str) -> Paragraph:
    size = f"{counted(len(sheet.questions), 'question')}, {counted(sheet.marks, 'mark')}"
    return Paragraph(f"{sheet.description}. {size}. {advice}", "aside")
