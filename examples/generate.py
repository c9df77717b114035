"""Writes the sample files in this folder. Every row is simulated; none describes a real person or device."""

import csv
import json
import math
import random
from pathlib import Path

FOLDER = Path(__file__).parent
SKILLS = {"candidate": 1.1, "current": 0.9, "small": 0.2, "tiny": -0.6}


def save(name, header, rows):
    with (FOLDER / name).open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def noise(rng):
    """Roughly a standard normal, from the one random call that is stable across Python versions."""
    return sum(rng.random() for _ in range(12)) - 6


def screening(rng):
    for case in range(1, 601):
        site, prevalence = ("clinic", 0.3) if case <= 200 else ("community", 0.06)
        ill, shared = rng.random() < prevalence, noise(rng)
        new, old = (1 / (1 + math.exp(2 - gap * ill - shared - 0.6 * noise(rng))) for gap in (3.2, 2.0))
        answers = ["yes" if answer else "no" for answer in (ill, new >= 0.5, old >= 0.5)]
        yield case, site, *answers, f"{new:.3f}"


def animals(rng):
    for _ in range(300):
        draw = rng.random()
        actual = "cat" if draw < 0.6 else "dog" if draw < 0.9 else "fox"
        right, mistake = {"cat": (0.95, "dog"), "dog": (0.8, "cat"), "fox": (0.35, "dog")}[actual]
        yield actual, actual if rng.random() < right else mistake


def scales(rng):
    for true in range(10, 210, 10):
        yield "A", true, f"{true + 0.5 + 0.1 * noise(rng):.1f}"
        yield "B", true, f"{true + 0.6 * noise(rng):.1f}"


def is_solved(rng, skill, difficulty):
    return skill + 0.6 * noise(rng) > difficulty


def harness_log(rng):
    """A line for each question under each filter, as a harness writes them."""
    for doc_id in range(120):
        subject = ("algebra", "geometry", "logic")[doc_id % 3]
        is_right = is_solved(rng, 0.4, noise(rng))
        for name, is_found in (("strict", rng.random() < 0.9), ("flexible", True)):
            yield {
                "doc_id": doc_id,
                "doc": {"subject": subject},
                "filter": name,
                "exact_match": float(is_right and is_found),
            }


def trials(rng):
    for task_id in range(1, 51):
        difficulty = 1.5 * noise(rng)
        for trial in range(1, 5):
            yield task_id, trial, int(is_solved(rng, 0.3, difficulty))


def leaderboard(rng):
    for case in range(1, 401):
        difficulty = 1.5 * noise(rng)
        yield case, *(int(is_solved(rng, skill, difficulty)) for skill in SKILLS.values())


if __name__ == "__main__":
    save(
        "screening.csv",
        ["case", "site", "actual", "predicted", "old_test", "risk"],
        screening(random.Random(1)),
    )
    save("animals.csv", ["actual", "predicted"], animals(random.Random(2)))
    save("scales.csv", ["scale", "true", "measured"], scales(random.Random(3)))
    save(
        "matrix.csv",
        ["", "Actual: yes", "Actual: no"],
        [["Predicted: yes", 45, 5], ["Predicted: no", 10, 40]],
    )
    lines = [f"{json.dumps(line)}\n" for line in harness_log(random.Random(4))]
    (FOLDER / "harness.jsonl").write_text("".join(lines), newline="\n")
    save("trials.csv", ["task_id", "trial", "reward"], trials(random.Random(5)))
    save("leaderboard.csv", ["case", *SKILLS], leaderboard(random.Random(6)))
