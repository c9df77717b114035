"""The menus of columns. What each shows is passed to the call, or is what the call finds for itself."""

import re
from collections import Counter
from collections.abc import Sequence

from fourfold.data.columns import Wanted
from fourfold.data.naming import names_an_id
from fourfold.data.roles import ACTUAL, MEASURED, PREDICTED, ROLES, TRUE, Role
from fourfold.options.readers import is_none
from fourfold.web.uploads.applying import applicable, kind_of
from fourfold.web.uploads.job import Job, Menu, Texts
from fourfold.web.uploads.models import THE_REST
from fourfold.web.uploads.tables import UploadedTable, read_table, shared_names
from fourfold.web.uploads.tasks import NUMERIC_KINDS, TASKS

_TRUTHS = (ACTUAL.name, TRUE.name)
_GUESSED = (*_TRUTHS, PREDICTED.name, MEASURED.name)
_DECLINABLE = ("count", "cluster", "id")
_OF_A_CASE = ("by", "count", "weight", "cluster")
"""These may come from the file of truth."""
_PREFIX = re.compile(r".*[_.]")


class Chooser:
    """`models` are the tables that hold answers: the first, or one for each model that has its own."""

    def __init__(self, job: Job, given: Texts) -> None:
        self.task, self.given = TASKS[job.task], given
        self.kind = kind_of(self.task, given)
        self.applicable = applicable(self.task, given, len(job.paths), job.truth is not None)
        self.offered = [name for name in self.task.columns if name in self.applicable]
        paths = job.paths if self.task.has_models else job.paths[:1]
        wanted = self._wanted(has_one_table=len(paths) == 1)
        truths = {role: name for role, name in wanted.items() if role.name in _TRUTHS}
        answers = {role: name for role, name in wanted.items() if role not in truths}
        self.truth = read_table(job, job.truth, truths, given) if job.truth else None
        self.models = [read_table(job, paths[0], answers if self.truth else wanted, given)]
        self.models += [read_table(job, path, dict.fromkeys(answers), given) for path in paths[1:]]

    @property
    def tables(self) -> list[UploadedTable]:
        return [*self.models, self.truth] if self.truth else self.models

    def menus(self) -> dict[str, list[Menu]]:
        menus = {name: self._plain(name) for name in self.offered}
        chosen = {ROLES[name]: each[0].chosen for name, each in menus.items()}
        if self.task.has_models:
            menus[self.kind] = self._for_models(chosen)
        elif self.kind not in ("", PREDICTED.name) and not menus[self.kind][0].chosen:
            first = menus[self.kind][0]._replace(chosen=self._likely_answers(self.models[0], 0))
            menus[self.kind] = [first]
        for role in sorted(self._wanted(has_one_table=False), key=lambda role: role.name in _TRUTHS):
            first = menus[role.name][0]
            if role.name in _GUESSED and not (self.task.has_models and role.name == self.kind):
                found = self._home(role.name).guess(role, self._beside(role, menus))
                menus[role.name][0] = first._replace(found="" if first.chosen else found)
        return menus

    def columns_in(self, table: UploadedTable, name: str, place: int, text: str) -> list[str]:
        """Those of the table's columns that one menu's `text` puts to use."""
        home = self._home(name)
        if name == self.kind and len(self.models) > 1:
            home = self.models[place]
        elif name in _OF_A_CASE and self.truth and text not in home.names:
            home = self.truth
        if table is not home and name != "id":
            return []
        if text in table.names or not text.endswith("*"):
            return [text] if text else []
        return [each for each in table.names if each.startswith(text[:-1])]

    def _wanted(self, has_one_table: bool) -> Wanted:
        """The roles that no report can do without."""
        wanted: dict[Role, str | None] = {}
        for name in self.offered:
            if name in (*_GUESSED, self.kind):
                places = 2 if self.task.has_models and has_one_table and name == self.kind else 1
                texts = [*self.given.get(name, ()), "", ""]
                wanted.update({ROLES[name].at(place): texts[place] or None for place in range(places)})
        return wanted

    def _home(self, name: str) -> UploadedTable:
        return self.truth if self.truth and name in _TRUTHS else self.models[0]

    def _beside(self, role: Role, menus: dict[str, list[Menu]]) -> Wanted:
        """The columns of the other roles in the same table."""
        home = self._home(role.name)
        return {
            ROLES[name].at(place): menu.chosen or menu.found
            for name, each in menus.items()
            for place, menu in enumerate(each[:1] if len(self.models) > 1 else each)
            if name != role.name and self._home(name) is home
        }

    def _plain(self, name: str) -> list[Menu]:
        """A menu for each column chosen that the data still have, or else one with nothing chosen."""
        sources = [self._home(name)]
        if name in _OF_A_CASE and self.truth:
            sources.append(self.truth)
        names = list(dict.fromkeys(each for table in sources for each in table.names))
        if name == "id":
            names = shared_names(self.tables)
        elif name in NUMERIC_KINDS and not self.task.has_models:
            names += _patterns(names)
        chosen = []
        for text in self.given.get(name, ()):
            if text in names or (name in _DECLINABLE and is_none(text)):
                chosen.append(text)
            elif spelling := sources[0].spelling(text):
                chosen.append(spelling)
        chosen = list(dict.fromkeys(chosen))
        if not self.task.mode.options[name].repeats or name in (MEASURED.name, TRUE.name):
            chosen = chosen[-1:]
        return [Menu(names, each) for each in chosen or [""]]

    def _for_models(self, chosen: Wanted) -> list[Menu]:
        """Every model's column is named outright, since the call would take B's to be the same as A's."""
        texts = self.given.get(self.kind, [])
        tables = self.models
        if len(tables) == 1:
            texts = [*texts[:2], *filter(None, texts[2:])]
            if texts[2:][-1:] == [THE_REST]:
                texts[-1:] = self._unused([*texts, *chosen.values()])
            tables = tables * max(len(texts), 2)
        texts = [*texts, *[""] * len(tables)]
        names = [text and table.spelling(text) for table, text in zip(tables, texts, strict=False)]
        others = {role: name for role, name in chosen.items() if role.name != self.kind}
        for place, table in enumerate(tables):
            if not names[place]:
                names[place] = self._guess_model(table, place, names, others)
        return [Menu(table.names, name) for table, name in zip(tables, names, strict=True)]

    def _unused(self, used: Sequence[str]) -> list[str]:
        table = self.models[0]
        if ACTUAL in table.wanted:
            used = [*used, table.guess(ACTUAL, {})]
        return [name for name in table.names if name not in used and not names_an_id(name)]

    def _guess_model(self, table: UploadedTable, place: int, names: Sequence[str], others: Wanted) -> str:
        has_own_file = len(self.models) > 1
        if self.kind != PREDICTED.name:
            guess = self._likely_answers(table, place)
        elif has_own_file:
            guess = table.guess(PREDICTED, others)
        else:
            rivals = {PREDICTED.at(each): name for each, name in enumerate(names)}
            guess = table.guess(PREDICTED.at(place), {**others, **rivals})
        if has_own_file:
            return guess or (names[0] and table.spelling(names[0]))
        return "" if guess in names else guess

    def _likely_answers(self, table: UploadedTable, place: int) -> str:
        """The column named for this kind, or the numbers that stood in the menu of another kind."""
        if table.names and (namesake := table.spelling(self.kind)):
            return namesake
        earlier = [texts[place] for kind in self.task.kinds if len(texts := self.given.get(kind, ())) > place]
        for name in [*earlier, table.guess(PREDICTED, {})]:
            if name and self.kind in NUMERIC_KINDS and table.holds_numbers(name):
                return table.spelling(name)
        return ""


def _patterns(names: Sequence[str]) -> list[str]:
    """One choice for all the columns that start alike, such as a model's probability of each class."""
    prefixes = Counter(found[0] for found in map(_PREFIX.match, names) if found)
    return [f"{prefix}*" for prefix, columns in prefixes.items() if columns > 1]
