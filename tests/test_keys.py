"""Printed keys and marking, against a pupil who sees only the worksheet.

FOURFOLD_SEEDS=5000 checks that many sheets.
"""

import hashlib
import os
import re
from fractions import Fraction

import pupil
import pytest

from fourfold.lesson.generator import sheet
from fourfold.lesson.marking import mark_answer
from fourfold.lesson.worksheet import key, worksheet
from fourfold.render import text

SEEDS = range(int(os.environ.get("FOURFOLD_SEEDS", "30")))


def printed(paper):
    return list(pupil.questions_in(paper.written(text.write)))


def spellings(value, asked):
    """A fraction, and for a share also a decimal and a percentage."""
    if asked in (*pupil.COUNTS.values(), "absolute error"):
        return [str(value), f"{float(value):g}"]
    return [str(value), f"{float(value):.8f}", f"{float(value):.6%}"]


def check_choice(story, part, keyed):
    right = pupil.choice_for(story)
    assert keyed.startswith(f"{right}. ")
    assert ("even enough" in keyed) == (right != "B")
    assert [letter for letter in "ABC" if mark_answer(part, letter).outcome == "right"] == [right]


def check_calculation(story, asked, part, keyed):
    right = pupil.figures_in(story)[asked]
    digits, percent = re.search(r": ([\d,.]+)(%?)", keyed).groups()
    assert abs(pupil.numbers_in(digits)[0] - right * (100 if percent else 1)) <= Fraction(1, 200)
    for answer in spellings(right, asked):
        assert mark_answer(part, answer).outcome == "right", answer
    slips = [(value, words) for value, words in pupil.slips_for(story, asked) if value != right]
    for value, _ in slips:
        # Where two slips lead to one number, the likelier is named.
        words = next(words for other, words in slips if other == value)
        for answer in spellings(value, asked):
            feedback = mark_answer(part, answer)
            assert feedback.outcome == "wrong", (asked, answer, feedback)
            assert words in feedback.message, (asked, answer, feedback)


@pytest.mark.parametrize(("seed", "level"), [(47, 2), *((seed, None) for seed in SEEDS)])
def test_the_key_and_the_marking_agree_with_the_pupil(seed, level):
    chosen = sheet(seed, level)
    papers = zip(chosen.questions, printed(worksheet(chosen)), printed(key(chosen)), strict=True)
    for question, (story, prompts), (_, answers) in papers:
        for part, prompt, keyed in zip(question.parts, prompts, answers, strict=True):
            if asked := pupil.asked_in(prompt):
                check_calculation(story, asked, part, keyed)
            else:
                check_choice(story, part, keyed)


def digest_of_sheets():
    """Every story, given cell, prompt, mark and alternative."""
    found = hashlib.sha256()
    for seed in (*range(8), 47, 9999):
        for level, length in ((None, None), (1, 3), (2, None), (3, 2), (None, 13)):
            for question in sheet(seed, level, length).questions:
                lines = [question.story, *(str(dict(block.known)) for block in question.given)]
                for part in question.parts:
                    lines += [part.prompt, str(part.marks)]
                    lines += [each.text for each in getattr(part, "lettered", {}).values()]
                found.update("\n".join(lines).encode())
    return found.hexdigest()


def test_a_released_seed_keeps_its_questions_and_numbers():
    # Taken from commit 079b6e7. Teachers hold printed copies, so this must never be brought up to date.
    assert digest_of_sheets() == "3f62719ec7e2dc9de7787036e1505ea70c2e35473e75315dd613362afd43b214"
