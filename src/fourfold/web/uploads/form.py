"""The fields of a page that takes data: which are in view, and the wording of its questions."""

import re
from functools import cached_property
from urllib.parse import urlencode

from fourfold.errors import Choice, InputError
from fourfold.metrics.two_class import COSTS, TWO_CLASS
from fourfold.options.record import Topic
from fourfold.web.fields import FIELDS, Field, beside_field, field_of
from fourfold.web.query import Query
from fourfold.web.uploads.answers import shown_state
from fourfold.web.uploads.applying import applicable, kind_of
from fourfold.web.uploads.controls import DECLINED, Control, column_controls, place_control
from fourfold.web.uploads.job import Menu, Outcome
from fourfold.web.uploads.tasks import KINDS, TASKS, Task
from fourfold.words import capitalised, printable, shortened

_IN_VIEW = (
    *("measured", "true", "tolerance", "true_value", "actual", *KINDS, "chance", "threshold", "best", "top"),
    *("on", "id", "by", "cluster", "rows", "lower_is_positive", "positive"),
)
"""In order. The rest are under More options."""
_TABS = {task.mode.command_name or name: task.mode.tab for name, task in TASKS.items()}
_USE_A_COMMAND = re.compile(rf"\b([Uu]se) ({'|'.join(_TABS)})\b")
_PLACES = ("sheet", "records", "header")
_HINTS = {
    "where": "A column and a value on each line, such as split=test.",
    "ignore": "One on each line, such as the label for padding.",
    "positive": "One on each line. Several are pooled.",
    "predicted_positive": "If the predictions are coded differently. One on each line.",
}


class Form:
    """`files` counts the files of data."""

    def __init__(self, task: Task, outcome: Outcome, files: int, has_truth: bool) -> None:
        self.task, self.outcome, self.files = task, outcome, files
        self.kind = kind_of(task, outcome.given)
        self.offered = applicable(task, outcome.given, files, has_truth)
        self.state = shown_state(outcome.given)

    @cached_property
    def fields(self) -> dict[str, Field]:
        fields = {**FIELDS, **{name: field_of(record) for name, record in self.task.mode.options.items()}}
        for name, hint in _HINTS.items():
            fields[name] = fields[name]._replace(hint=hint)
        tunable = {name: metric.title for name, metric in {**TWO_CLASS, **COSTS}.items() if metric.better}
        comparable = list(self.outcome.metrics.items()) or [("", "The usual metric")]
        if "true" in self.task.columns:
            fields["truth"] = Field("File of true values")
        kinds = tuple((kind, KINDS[kind]) for kind in self.task.kinds)
        return fields | {
            "gives": Field(
                "The models give" if self.task.has_models else "The model gives", "menu", choices=kinds
            ),
            "true_value": Field("Or one true value"),
            "tolerance": fields["tolerance"]._replace(default="0.5, or 5%"),
            "best": self._metrics("best", "None", tunable),
            "on": self._metrics("on", comparable[0][1], dict(comparable[1:])),
        }

    @cached_property
    def texts(self) -> dict[str, str]:
        """What stands in each field."""
        given = self.outcome.given
        texts = Query(self.task.mode, given, lenient=True).texts(self.fault.field if self.fault else None)
        lists = {name for name, field in self.fields.items() if field.kind == "list"} | {"classes"}
        return texts | {name: "\n".join(given[name]) for name in given if name in lists}

    @cached_property
    def controls(self) -> dict[str, list[Control]]:
        """The menus whose choices come from the data, for each option that has them."""
        outcome = self.outcome
        controls = {
            name: list(column_controls(self.task, name, menus, self.files))
            for name, menus in outcome.menus.items()
        }
        noun = outcome.excerpts[0].noun if outcome.excerpts else "Line"
        for name, menu in outcome.places.items():
            is_asked = name != "header" and outcome.error is not None and outcome.error.field == name
            menu = menu._replace(chosen=self.texts.get(name, ""), found="" if is_asked else menu.found)
            controls[name] = [place_control(name, self.fields[name].label, menu, noun)]
        return controls

    @cached_property
    def about_table(self) -> list[str]:
        """The menus that say where the table is, and what kind of answers it holds."""
        names = list(self.outcome.places)
        return [*names, "gives"] if len(self.task.kinds) > 1 else names

    @cached_property
    def in_view(self) -> list[str]:
        """The fields that nearly every visitor with such data needs."""
        hidden = set() if self.outcome.labels else {"positive"}
        if self.kind == "correct":
            hidden.add("on")
        if not any(menu.chosen or menu.found for menu in self.outcome.menus.get("cluster", ())):
            hidden.add("cluster")
        return [name for name in _IN_VIEW if name in self.offered and name not in hidden]

    @cached_property
    def more(self) -> dict[str, list[str]]:
        """The other fields, under their topics, with the switches last."""
        idle = [name for name in _PLACES if not self._is_in_use(name)]
        rest = [name for name in self.offered if name not in (*self.about_table, *self.in_view, *idle)]
        rest.sort(key=lambda name: (self.fields[name].kind == "switch", name not in ("cost_fp", "cost_fn")))
        records = self.task.mode.options
        topics: dict[str, list[str]] = {topic.value: [] for topic in Topic}
        for name in rest:
            topics[records[name].topic.value if name in records else Topic.INPUT.value].append(name)
        return {title: names for title, names in topics.items() if names}

    @property
    def is_more_open(self) -> bool:
        return any(self._is_in_use(name) for names in self.more.values() for name in names)

    @property
    def fault(self) -> InputError | None:
        """The error, unless it is a question, which is put with its answers and not beside a field."""
        return None if self.answers else self.outcome.error

    @cached_property
    def faulty(self) -> Control | None:
        """Of an option's menus, the one at fault is the first that is blank, or else the last."""
        if not self.fault or self.fault.field not in self.controls:
            return None
        menus = self.outcome.menus.get(self.fault.field, [Menu([])])
        place = next((place for place, menu in enumerate(menus) if not menu.chosen), len(menus) - 1)
        return self.controls[self.fault.field][place]

    @cached_property
    def answers(self) -> list[tuple[str, str]]:
        """Each answer's words, and its options as the value of a button."""
        choices = self.outcome.error.choices if self.outcome.error else ()
        return [(self._meaning(each), urlencode(each.options, doseq=True)) for each in choices]

    def worded(self, error: InputError) -> str:
        """The message, with the page's fields and tabs in place of the command's options and names."""
        message = error.spelt(self._spell)
        message = _USE_A_COMMAND.sub(lambda found: f"{found[1]} the {_TABS[found[2]]} tab", message)
        return beside_field(InputError(message, error.field), self.fields)

    def _is_in_use(self, name: str) -> bool:
        return name in self.outcome.given or (self.fault is not None and self.fault.field == name)

    def _meaning(self, choice: Choice) -> str:
        """A column's bare name does not say what it would be taken for."""
        for name, value in choice.options.items():
            if value == choice.meaning:
                return f"{self.fields[name].label}: {shortened(value)}"
        return printable(choice.meaning)

    def _spell(self, option: str, value: str | None) -> str:
        name = option.replace("-", "_")
        field = self.fields.get(name, Field(capitalised(option)))
        if name in self.task.kinds and name != self.kind:
            return f"“{self.fields['gives'].label}: {KINDS[name]}”"
        if value is None or value.isupper():
            return f"“{field.label}”"
        if value == "none" and name in DECLINED:
            return f"“{field.label}: {DECLINED[name]}”"
        choices = self.controls[name][0].choices if name in self.controls else field.choices
        return f"“{field.label}: {dict(choices).get(value, value)}”"

    def _metrics(self, name: str, blank: str, titles: dict[str, str]) -> Field:
        """A menu of metrics. It keeps any other that was given."""
        others = {text: shortened(text) for text in self.outcome.given.get(name, ()) if text not in titles}
        return Field(FIELDS[name].label, "menu", choices=(("", blank), *titles.items(), *others.items()))
