"""A sheet of practice questions from a seed."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from fourfold.errors import InputError, option
from fourfold.lesson.chance import Draw
from fourfold.lesson.levels import LEVELS, QUESTION_MAKERS
from fourfold.lesson.questions import ExamQuestion
from fourfold.numbers import typed
from fourfold.numbers.typed import Typed

USUAL_LENGTH = 6
MAX_LENGTH = 40


@dataclass(frozen=True)
class PracticeSheet:
    """With no `level`, the questions climb through all three."""

    seed: int
    level: int | None
    questions: Sequence[ExamQuestion]

    @property
    def marks(self) -> int:
        return sum(question.marks for question in self.questions)

    @property
    def description(self) -> str:
        level = f"level {self.level}, {LEVELS[self.level]}" if self.level else "all levels"
        return f"Sheet {self.seed}: {level}"


def sheet(
    seed: Typed | None = None, level: Typed | None = None, questions: Typed | None = None
) -> PracticeSheet:
    """The same three arguments always give the same sheet. With no seed, a short one is drawn."""
    number = random.SystemRandom().randrange(1, 10_000) if seed is None else typed.count(seed, "seed")
    only = None if level is None else _from_one_to(len(LEVELS), level, "level")
    length = USUAL_LENGTH if questions is None else _from_one_to(MAX_LENGTH, questions, "questions")
    draw = Draw(number)
    levels = [only or 1 + len(LEVELS) * place // length for place in range(length)]
    decks = {each: draw.deck(QUESTION_MAKERS[each]) for each in LEVELS}
    return PracticeSheet(number, only, [next(decks[each])(draw) for each in levels])


def _from_one_to(most: int, given: Typed, field: str) -> int:
    if not 1 <= (number := typed.count(given, field)) <= most:
        raise InputError(f"{option(field)} runs from 1 to {most}.", field)
    return number
