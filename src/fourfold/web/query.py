"""Reading a query string into a command's options, and into the text of the form's fields."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode

from fourfold.errors import InputError, option
from fourfold.metrics.record import canonical
from fourfold.numbers import typed
from fourfold.numbers.display import decimal_places, fixed
from fourfold.reports.report import Report
from fourfold.web.fields import FIELDS
from fourfold.web.modes import Mode
from fourfold.web.readings import Parting, partings
from fourfold.words import quoted

_CLASS_FIELDS = ("yes", "no")
_PAGE_STATE = ("unit", "metric", "axis", "commas")
_ON, _OFF = ("", "1", "true", "yes", "on"), ("0", "false", "no", "off")


@dataclass(frozen=True)
class Query:
    """What a request gave, under the options' own names.

    A link means what the command means. The form adds `unit=percent`, since its rate fields show a % sign,
    and `commas=ask`, since someone is there to say what a comma among the readings means.
    `lenient` is for the page, which shows how it read each figure, and so can afford to read more.
    """

    mode: Mode
    given: dict[str, list[str]]
    lenient: bool

    @staticmethod
    def read(mode: Mode, text: str, *, lenient: bool = False) -> "Query":
        given: dict[str, list[str]] = {}
        known = {*mode.options, *_PAGE_STATE}
        if "classes" in known:
            known.update(_CLASS_FIELDS)
        for key, value in parse_qsl(text, keep_blank_values=True):
            name = canonical(key)
            if name in known:
                if value.strip() or _is_switch(mode, name):
                    given.setdefault(name, []).append(value.strip())
            elif not lenient:
                message = f"{quoted(key)} is not an option here. Choose from {', '.join(mode.options)}."
                raise InputError(message)
        if not lenient:
            refuse_repeats(mode, given)
        return Query(mode, given, lenient)

    def last(self, name: str) -> str:
        return self.given.get(name, [""])[-1]

    @property
    def is_blank(self) -> bool:
        return self.given.keys() <= set(_PAGE_STATE)

    def report(self) -> Report:
        report: Report = self.mode.command.call(**self.options())
        return report

    def options(self) -> dict[str, Any]:
        """The keywords of the call, as the command line would pass them."""
        options = dict.fromkeys(self.mode.command.required, "") | self._options_given()
        if any(map(self.last, _CLASS_FIELDS)):
            options["classes"] = [self.last(name) or FIELDS[name].default for name in _CLASS_FIELDS]
        return options

    def link(self, *state: str) -> str:
        """The query string that asks this of any route, with the named parts of the page's state."""
        others = {name: self.last(name) for name in (*_CLASS_FIELDS, *state) if name in self.given}
        return urlencode({**self._options_given(), **others}, doseq=True)

    def link_with(self, name: str, text: str) -> str:
        """The page's own query string, with other text in one field."""
        return urlencode({**self.given, name: text}, doseq=True)

    def partings(self, name: str) -> list[Parting]:
        """The ways to take a field of readings."""
        return partings(" ".join(self.given.get(name, ())), name)

    def as_in_example(self, names: Iterable[str]) -> list[str]:
        """Those of the fields that stand as they did when the page opened."""
        opening, texts = Query.read(self.mode, self.mode.first_example).texts(), self.texts()
        return [name for name in names if name in opening and texts.get(name) == opening[name]]

    def texts(self, faulty: str | None = None) -> dict[str, str]:
        """What stands in each field. The `faulty` one keeps what was typed."""
        texts = {name: self.last(name) for name in self.given if name != "classes"}
        for name in (self.given.keys() & FIELDS.keys()) - {faulty}:
            if _is_switch(self.mode, name):
                texts[name] = "" if self.last(name).lower() in _OFF else "1"
            elif self._is_rate(name) and self.last("unit") != "percent":
                texts[name] = _in_percent(self._option(name), name)
        for name, values in self.given.items():
            if name in FIELDS and FIELDS[name].kind == "list":
                texts[name] = ("\n" if name == "require" else " ").join(values)
        return {**dict(zip(_CLASS_FIELDS, self.last("classes").split(",", 1), strict=False)), **texts}

    def _options_given(self) -> dict[str, Any]:
        return {name: self._option(name) for name in self.mode.options if name in self.given}

    def _option(self, name: str) -> Any:
        text = self.last(name)
        if _is_switch(self.mode, name):
            if text.lower() not in (*_ON, *_OFF):
                raise InputError(f"{option(name)}: {quoted(text)} is neither 1 nor 0.", name)
            return text.lower() in _ON
        if name in ("measured", "true") and not self.mode.takes_files:
            return self._readings(name) if self.lenient else self.given[name]
        if name in self.mode.options and self.mode.options[name].repeats:
            values = [line for each in self.given[name] for line in each.splitlines() if line.strip()]
            return values[0] if len(values) == 1 else values
        is_percent = self._is_rate(name) and _is_bare(text) and self._takes_percent(name)
        return f"{text}%" if is_percent else text

    def _readings(self, name: str) -> list[str]:
        first, *others = self.partings(name)
        # To the command, and so to a link, a comma is part of a number.
        is_settled = self.last("commas") != "ask" and all(other.splits_at_commas for other in others)
        if others and not is_settled:
            raise InputError("The commas can be read in more than one way. Which is meant?", name)
        return list(first.values)

    def _is_rate(self, name: str) -> bool:
        return name in FIELDS and FIELDS[name].kind == "rate" and not self.mode.as_printed

    def _takes_percent(self, name: str) -> bool:
        if self.last("unit") == "percent":
            return True
        # A confidence of 95 says nothing of how the rates beside it were meant.
        peers = [
            each
            for each in self.given
            if self._is_rate(each) and (each == "confidence") == (name == "confidence")
        ]
        return self.lenient and any(_exceeds_one(self.last(each), each) for each in peers)


def refuse_repeats(mode: Mode, given: Mapping[str, list[str]]) -> None:
    for name, record in mode.options.items():
        if len(given.get(name, ())) > 1 and not record.repeats:
            raise record.given_twice(name)


def rate_note(text: str) -> str:
    """What to say under a field with a % sign, if its text looks like a proportion."""
    if not _is_bare(text):
        return ""
    figure = typed.figure(text, "")
    if not 0 < figure.value <= 1 or figure.step >= 1:
        return ""
    meant = _in_percent(text, "")
    return f"Read as {text}%. For {meant}%, type {meant}."


def _is_switch(mode: Mode, name: str) -> bool:
    return name in mode.options and not mode.options[name].takes


def _is_bare(text: str) -> bool:
    """Whether it is a number with no % or / of its own. A message about any other text quotes it as typed."""
    with suppress(InputError):
        return len(text) < typed.MAX_LENGTH and typed.read_decimal(typed.plain_digits(text), "") is not None
    return False


def _exceeds_one(text: str, field: str) -> bool:
    with suppress(InputError):
        return _is_bare(text) and typed.figure(text, field).value > 1
    return False


def _in_percent(text: str, field: str) -> str:
    """A rate as it stands before a % sign. A fraction stays as it is."""
    if "/" not in text and text.endswith("%"):
        return text[:-1].strip()
    with suppress(InputError):
        figure = typed.figure(text, field)
        if figure.step and (places := decimal_places(figure.step * 100, 400)) is not None:
            return fixed(figure.value * 100, places)
    return text
