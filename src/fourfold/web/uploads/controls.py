"""The words and choices in the menus of columns, sheets and header lines."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fourfold.web.uploads.job import Menu
from fourfold.web.uploads.models import THE_REST, model_name
from fourfold.web.uploads.tasks import Task
from fourfold.words import shortened

_OPTIONAL = {"by": "None", "count": "One", "weight": "None", "cluster": "Nothing", "id": "Their order"}
DECLINED = {"count": "One", "cluster": "Nothing", "id": "Their order", "header": "No header"}
"""What `none` means for each option that takes it."""
_OF_A_MODEL = {
    "predicted": "Predicted by {}",
    "score": "{}'s scores",
    "probability": "{}'s probabilities",
    "correct": "{}'s grades",
}
_FURTHER = {"by": "And by", "score": "And another class's", "probability": "And another class's"}


class Control(NamedTuple):
    """A menu on the page. Its `choices` are (value, words), and it shows the one `chosen`."""

    id: str
    label: str
    choices: Sequence[tuple[str, str]]
    chosen: str = ""


def column_controls(task: Task, name: str, menus: Sequence[Menu], files: int) -> Iterator[Control]:
    """An option that takes several columns has a spare menu for one more."""
    record = task.mode.options[name]
    is_model = task.has_models and name in _OF_A_MODEL
    takes_more = record.repeats and (files == 1 if is_model else name in _FURTHER)
    has_spare = takes_more and all(menu.chosen and not menu.chosen.endswith("*") for menu in menus)
    for place, menu in enumerate([*menus, Menu(menus[0].names)] if has_spare else menus):
        label = _FURTHER.get(name, record.label) if place else record.label
        blank = "None" if place else _OPTIONAL.get(name, "Choose…")
        if is_model:
            label = _OF_A_MODEL[name].format(model_name(place))
            blank = "None" if place > 1 and files == 1 else "Choose…"
        elif name == "id" and task.has_models and not menu.found:
            blank = "Choose…"
        suffix = f"_{model_name(place).split()[-1].lower()}" if place else ""
        choices = _choices(name, menu, blank)
        if is_model and place == len(menus):
            choices.append((THE_REST, "All the other columns"))
        yield Control(name + suffix, label, choices, menu.chosen)


def place_control(name: str, label: str, menu: Menu, noun: str) -> Control:
    """The sheet, the list of records or the header. A `noun` says what the file calls its lines."""
    words = {text: shortened(text) for text in [*menu.names, menu.chosen, menu.found]}
    if name == "header":
        words = {text: f"{noun} {text}" for text in words} | {"none": DECLINED[name]}
    blank = f"{words[menu.found]} (found)" if menu.found and not menu.chosen else "Find it"
    texts = dict.fromkeys(filter(None, [*menu.names, menu.chosen]))
    return Control(name, label, [("", blank), *((text, words[text]) for text in texts)], menu.chosen)


def _choices(name: str, menu: Menu, blank: str) -> list[tuple[str, str]]:
    """What was found is the blank choice, so that the engine finds it just as it does for the command."""
    choices = {text: shortened(text) for text in [*menu.names, menu.chosen] if text and text != menu.found}
    if menu.found:
        blank = f"{shortened(menu.found)} (found)" if name in _OPTIONAL else shortened(menu.found)
    if name in DECLINED and (blank != DECLINED[name] or menu.chosen == "none"):
        choices["none"] = DECLINED[name]
        blank = "Find it" if blank == DECLINED[name] else blank
    return [("", blank), *choices.items()]
