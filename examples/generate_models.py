"""Writes the sample results of language models. Every row is simulated; none comes from a real model."""

import json
import random

from generate import FOLDER, noise, save

SKILLS = {"candidate": 1.1, "current": 0.9, "small": 0.2, "tiny": -0.6}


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
    lines = [f"{json.dumps(line)}\n" for line in harness_log(random.Random(4))]
    (FOLDER / "harness.jsonl").write_text("".join(lines), newline="\n")
    save("trials.csv", ["task_id", "trial", "reward"], trials(random.Random(5)))
    save("leaderboard.csv", ["case", *SKILLS], leaderboard(random.Random(6)))
