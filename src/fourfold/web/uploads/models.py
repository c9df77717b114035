"""What must be settled before models can be compared."""

from collections.abc import Sequence
from filecmp import cmp
from itertools import combinations
from string import ascii_uppercase

from fourfold.data.naming import names_an_id
from fourfold.errors import Choice, InputError
from fourfold.web.uploads.job import Job, Menu
from fourfold.words import quoted

THE_REST = "*"
"""In place of a third model: every column that has no other use."""
_MOST_IDS = 6


def model_name(place: int) -> str:
    return ascii_uppercase[place] if place < len(ascii_uppercase) else f"model {place + 1}"


def refuse_unsettled(job: Job, kind: str, menus: dict[str, list[Menu]]) -> None:
    models = menus[kind]
    for place, menu in enumerate(models):
        if not menu.chosen:
            elsewhere = ", or add a file of its own" if place and len(job.paths) == 1 else ""
            raise InputError(f"Choose the column of {model_name(place)}'s answers{elsewhere}.", kind)
    _refuse_twins(job, kind, models)
    if len(job.paths) > 1 and not job.truth and not menus["id"][0].chosen:
        answers = {menu.chosen for name in (kind, "actual") for menu in menus.get(name, ())}
        answers.update(menu.found for menu in menus.get("actual", ()))
        raise _ask_for_id([name for name in menus["id"][0].names if name not in answers])


def _refuse_twins(job: Job, kind: str, models: Sequence[Menu]) -> None:
    paths = job.paths * len(models) if len(job.paths) == 1 else job.paths
    for first, second in combinations(range(len(models)), 2):
        column = models[first].chosen
        if column == models[second].chosen and cmp(paths[first], paths[second], shallow=False):
            raise InputError(
                f"{model_name(first)} and {model_name(second)} are both the column {quoted(column)} of the "
                "same data. Choose another column or file for one of them.",
                kind,
            )


def _ask_for_id(names: Sequence[str]) -> InputError:
    likely = [name for name in names if names_an_id(name)] or names
    choices = [Choice(f"By the column {quoted(name)}", {"id": name}) for name in likely[:_MOST_IDS]]
    choices.append(Choice("By their order", {"id": "none"}))
    return InputError("How do the rows of these files pair up?", "id", choices)
