"""The options in a request: all that a program sent, or those of a form's answers that still stand."""

from collections.abc import Iterable
from urllib.parse import parse_qsl, urlencode

from fourfold.errors import InputError, option
from fourfold.options.record import Topic
from fourfold.web.query import refuse_repeats
from fourfold.web.uploads.job import Texts
from fourfold.web.uploads.receiving import Upload
from fourfold.web.uploads.tasks import KINDS, Task
from fourfold.words import quoted

_FORM_STATE = ("unit", "gives", "offered")
_ABOUT_LABELS = ("positive", "predicted_positive", "classes", "ignore", "offered")
_ABOUT_THE_TABLE = ("header", "skip", "rows", "total", "where", *_ABOUT_LABELS)
_OVERTAKES = {
    "sheet": _ABOUT_THE_TABLE,
    "records": _ABOUT_THE_TABLE,
    "actual": _ABOUT_LABELS,
    "gives": ("on", "predicted_positive"),
}
"""The answers that no longer stand once a menu has been changed."""


def sent_by_program(task: Task, upload: Upload) -> Texts:
    """A program is told of anything that would be passed over."""
    for name, texts in upload.fields.items():
        if name == "truth" and any(texts) and task.takes_truth:
            raise InputError('"truth" is not an option here, but a file to upload, as "file" is.')
        if any(texts) and name not in (*task.options, "unit"):
            raise InputError(f"{quoted(name)} is not an option here. Choose from {', '.join(task.options)}.")
    refuse_repeats(task.mode, upload.fields)
    times_given = {name: len(texts) for name, texts in upload.fields.items() if name not in task.mode.options}
    for name, times in {**times_given, "truth": len(upload.slots["truth"])}.items():
        if times > 1:
            raise InputError(f"{option(name)} is given twice, but takes one value. Keep one.")
    if upload.files and upload.pasted:
        raise InputError('Send "file" or "pasted", not both.')
    can_pair = upload.truth or any(upload.fields.get("id", ()))
    if task.has_models and upload.slots["file_b"] and not can_pair:
        raise InputError("Choose the column that pairs the files' rows with `--id`, or give `--id none`.")
    return _filled(upload.fields, (*task.options, "unit"))


def still_standing(task: Task, upload: Upload, fingerprint: str) -> Texts:
    """The form comes back with its earlier answers. New data, a changed menu or a button overrule them."""
    given = _filled(upload.fields, (*task.options, *_FORM_STATE))
    if task.has_models:
        given.update(_models(task, upload.fields))
    if upload.last("answered_for") not in ("", fingerprint):
        return {name: texts for name, texts in given.items() if _holds_for_any_data(task, name)}
    for name, shown in parse_qsl(upload.last("shown"), keep_blank_values=True):
        if given.get(name, [""])[-1] != shown:
            for overtaken in _OVERTAKES.get(name, ()):
                given.pop(overtaken, None)
    for name, texts in grouped(parse_qsl(upload.last("choice"))).items():
        given[name] = [*given.get(name, ()), *texts] if name == "ignore" else texts
        if name in KINDS:
            given["gives"] = [name]
    if not upload.files and not upload.truth:  # A browser sends pasted text as UTF-8.
        given.pop("encoding", None)
    return given


def shown_state(given: Texts) -> str:
    """What the menus that other answers rest on show, for the form to bring back."""
    return urlencode({name: given.get(name, [""])[-1] for name in _OVERTAKES})


def grouped(pairs: Iterable[tuple[str, str]]) -> Texts:
    groups: Texts = {}
    for name, text in pairs:
        groups.setdefault(name, []).append(text)
    return groups


def _filled(fields: Texts, names: Iterable[str]) -> Texts:
    filled = {name: [text.strip() for text in fields.get(name, ()) if text.strip()] for name in names}
    return {name: texts for name, texts in filled.items() if texts}


def _models(task: Task, fields: Texts) -> Texts:
    """A model is known by its place, so a blank one keeps that."""
    models = {kind: fields[kind] for kind in task.kinds if kind in fields}
    if b := fields.get("predicted_b"):
        models["predicted"] = [fields.get("predicted", [""])[0], b[-1]]
    return models


def _holds_for_any_data(task: Task, name: str) -> bool:
    record = task.mode.options.get(name)
    is_for_display = record is not None and record.topic is Topic.DISPLAY
    return is_for_display or name in ("unit", "confidence", "interval")
