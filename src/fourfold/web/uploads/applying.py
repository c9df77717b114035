"""Which of a task's options apply, given the others. The form neither shows nor passes on the rest."""

from fourfold.web.uploads.job import Texts
from fourfold.web.uploads.tasks import KINDS, NUMERIC_KINDS, Task


def kind_of(task: Task, given: Texts) -> str:
    """The option that holds the model's answers. A link says which by giving it."""
    for name in [*given.get("gives", ()), *given]:
        if name in task.kinds:
            return name
    return next(iter(task.kinds), "")


def applicable(task: Task, given: Texts, files: int, has_truth: bool) -> list[str]:
    """`files` counts the files of data."""
    records, kind = task.mode.options, kind_of(task, given)
    unwanted = {"predicted_b", *KINDS} - {kind}
    if kind:
        unwanted.update(records[kind].excludes)
    if "best" in given:
        unwanted.add("threshold")
    if has_truth:
        unwanted.add("true_value")
    elif not (task.has_models and files > 1):
        unwanted.add("id")
    if "true_value" in given.keys() - unwanted:
        unwanted.add("true")
    columns = given.get(kind, [""])
    if len(columns) == 1 and "*" not in columns[0]:
        unwanted.add("top")
    elif kind in NUMERIC_KINDS and not task.has_models and "positive" not in given:
        unwanted.update(("threshold", "best"))
    unwanted.update(name for name, record in records.items() if _is_for_other_kinds(record.needs, kind))
    if not given.keys() & {"by", "where"} and "labels" in records and records["labels"].needs:
        unwanted.add("labels")
    return [name for name in task.options if name not in unwanted]


def _is_for_other_kinds(needs: tuple[str, ...], kind: str) -> bool:
    return bool(needs) and set(needs) <= KINDS.keys() and kind not in needs
