"""A form's round: look at the files, settle the menus, score what they show, and say what was read."""

from collections.abc import Callable, Sequence

from fourfold.data.labels import Rules
from fourfold.data.labels.missing import present
from fourfold.data.labels.vocabulary import Vocabulary
from fourfold.data.receipt import Receipt
from fourfold.errors import InputError
from fourfold.reports.report import Report, actual_labels
from fourfold.reports.views import Comparison
from fourfold.spelling import in_order
from fourfold.web.uploads.applying import applicable
from fourfold.web.uploads.excerpts import excerpt, place_menus
from fourfold.web.uploads.job import Job, Outcome, Texts
from fourfold.web.uploads.menus import Chooser
from fourfold.web.uploads.models import model_name, refuse_unsettled
from fourfold.web.uploads.tables import UploadedTable
from fourfold.web.uploads.tasks import TASKS

_MOST_LABELS = 12
_MOST_EXCERPTS = 3
_USES = {"by": "Group", "id": "Pairs", "count": "Cases", "correct": "Graded"}


def fill(job: Job, outcome: Outcome, make_report: Callable[[Texts], Report]) -> Report:
    """The `outcome` gets all that the form needs, even if the report cannot be made."""
    chooser = _settle(job, outcome)
    receipts: Sequence[Receipt] = ()
    try:
        for table in chooser.tables:
            if table.fault:
                raise table.fault
        if chooser.task.has_models:
            refuse_unsettled(job, chooser.kind, outcome.menus)
        _refuse_no_answers(chooser, outcome)
        report = make_report(outcome.given)
        receipts = report.read
        if _has_other_header(chooser, receipts):
            outcome.given["header"] = [str(receipts[0].header_line)]
            chooser = _settle(job, outcome)
        _show_found(outcome, receipts)
        if "positive" in chooser.applicable:
            _offer_labels(outcome, report)
        _describe_model(outcome, report)
        return report
    finally:
        _show_tables(job, chooser, outcome, receipts)


def _settle(job: Job, outcome: Outcome) -> Chooser:
    """Afterwards `given` holds just what the form will show."""
    task = TASKS[job.task]
    chooser = Chooser(job, outcome.given)
    outcome.menus = chooser.menus()
    given = {name: texts for name, texts in outcome.given.items() if name not in task.columns}
    for name, menus in outcome.menus.items():
        if any(menu.chosen for menu in menus):
            given[name] = [menu.chosen for menu in menus]
    if chooser.kind:
        given["gives"] = [chooser.kind]
    unwanted = set(task.options) - set(applicable(task, given, len(job.paths), job.truth is not None))
    outcome.given = {name: texts for name, texts in given.items() if name not in unwanted}
    return chooser


def _refuse_no_answers(chooser: Chooser, outcome: Outcome) -> None:
    """With none of its columns named, the call would look for labels."""
    if chooser.kind not in ("", "predicted", *outcome.given):
        raise InputError("Choose the column that holds the model's answers.", chooser.kind)


def _has_other_header(chooser: Chooser, receipts: Sequence[Receipt]) -> bool:
    """A title can be as wide as its table, and is then found out only by the search for columns."""
    [first, *others] = chooser.tables
    if others or not first.names or len(receipts) != 1:
        return False
    return receipts[0].header_line not in (None, first.preview.header_line)


def _show_found(outcome: Outcome, receipts: Sequence[Receipt]) -> None:
    """The call has the last word on any column that it was left to find, such as that of the clusters."""
    for receipt in reversed(receipts):
        for role, name in receipt.columns.items():
            menus = outcome.menus.get(role.name)
            if menus and not menus[0].chosen:
                menus[0] = menus[0]._replace(found=name)


def _offer_labels(outcome: Outcome, report: Report) -> None:
    """Each class once, however it is spelt. A spelling that is ticked stands for its class."""
    rules = Rules.of(report.options)
    [spellings] = present((tuple(actual_labels(report)),), rules)
    keys = Vocabulary.of([*spellings, *rules.positive], rules.is_exact()).keys
    classes: dict[str, str] = {}
    for text in [*rules.positive, *spellings]:
        classes.setdefault(keys[text], text)
    outcome.labels = sorted(classes.values(), key=in_order) if len(classes) <= _MOST_LABELS else []


def _describe_model(outcome: Outcome, report: Report) -> None:
    """Models that are compared share their positive class and their metrics."""
    if isinstance(report, Comparison):
        report = next(iter(report.models.values()))
        catalogue = report.summary.catalogue
        outcome.metrics = {name: metric.title for name, metric in catalogue.items() if metric.better}
    outcome.positive = getattr(report, "names", [""])[0]


def _show_tables(job: Job, chooser: Chooser, outcome: Outcome, receipts: Sequence[Receipt]) -> None:
    by_file = {receipt.file: receipt for receipt in receipts}
    first = chooser.tables[0]
    outcome.places = place_menus(first, chooser.task.options, by_file.get(first.path.name))
    if job.format:
        return
    for table in filter(None, [*chooser.models[:_MOST_EXCERPTS], chooser.truth]):
        shown = excerpt(table, _uses(chooser, table, outcome), by_file.get(table.path.name))
        if shown.lines:
            outcome.excerpts.append(shown)


def _uses(chooser: Chooser, table: UploadedTable, outcome: Outcome) -> dict[str, str]:
    """What each of the table's chosen columns is used for."""
    uses: dict[str, list[str]] = {}
    for name, menus in outcome.menus.items():
        for place, menu in enumerate(menus):
            is_model = chooser.task.has_models and name == chooser.kind
            use = model_name(place) if is_model else _USES.get(name, name.capitalize())
            for column in chooser.columns_in(table, name, place, menu.chosen or menu.found):
                uses.setdefault(column, []).append(use)
    return {column: ", ".join(each) for column, each in uses.items()}
