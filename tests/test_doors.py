"""The library, the command and the page offer the same options, and say the same in every format."""

import csv
import html
import inspect
import io
import json
import re
from pathlib import Path
from urllib.parse import urlencode

import click
import pytest
from click.testing import CliRunner

import fourfold as ff
from fourfold.api.commands import find_command
from fourfold.cli import fourfold
from fourfold.web.modes import MODES
from fourfold.web.uploads.tasks import TASKS

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
COMMANDS = [name for name in fourfold.list_commands(None) if name not in ("practice", "serve")]
PAGES = [*MODES.values(), *(task.mode for task in TASKS.values())]
CASES = [
    ("counts", None, {"tp": "382", "fp": "530", "fn": "496", "tn": "171392", "prevalence": "3%"}),
    ("rates", None, {"sensitivity": "99%", "specificity": "99%", "prevalence": "0.1%", "total": "100000"}),
    ("measure", None, {"measured": "0.5", "true": "0.1", "require": "absolute_error<0.1"}),
    ("solve", None, {"total": "1000", "positives": "50", "tp": "20", "fp": "30"}),
    ("check", None, {"total": "1000", "tp": "900", "fp": "100", "fn": "0"}),
    ("plan", None, {"sensitivity": "90%", "specificity": "85%", "prevalence": "20%", "margin": "5%"}),
    ("plan", None, {"only_a": "15%", "only_b": "5%", "confidence": "90%"}),
    ("evaluate", "animals.csv", {"require": "accuracy>0.9"}),
    ("evaluate", "screening.csv", {"score": "risk", "best": "f1", "by": "site"}),
    ("evaluate", "screening.csv", {"where": "site=clinic", "interval": "exact"}),
    ("matrix", "matrix.csv", {"cost_fp": "1", "cost_fn": "20"}),
    ("compare", "screening.csv", {"predicted": ["predicted", "old_test"], "by": "site"}),
    ("measure", "scales.csv", {"by": "scale", "tolerance": "1%"}),
]
each_case = pytest.mark.parametrize(("name", "file", "options"), CASES)


def from_python(name, file, options):
    data = {"table" if name == "matrix" else "data": EXAMPLES / file} if file else {}
    return getattr(ff, name)(**data, **options)


def flags(options):
    for option, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            yield f"--{option.replace('_', '-')}={value}"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_door_offers_the_same_options(name):
    command = find_command(name)
    parameters = inspect.signature(getattr(ff, name)).parameters
    in_python = set(parameters) - {"data", "table", "a", "b", "facts"}
    parameters = fourfold.get_command(None, name).params
    on_the_line = {each.name for each in parameters if isinstance(each, click.Option)}
    on_a_page = {option for page in PAGES if page.command is command for option in page.options}
    assert in_python <= on_the_line - {"format", "output", "plot"} == set(command.options)
    assert on_a_page == set(command.options) - {"truth"}


@pytest.mark.parametrize("name", COMMANDS)
def test_help_documents_every_keyword(name):
    call = getattr(ff, name)
    documented = re.findall(r"^(\w+)\n    \w", call.__doc__, re.MULTILINE)
    assert set(inspect.signature(call).parameters) - {"facts"} <= set(documented)


@each_case
def test_every_door_gives_the_same_report(client, name, file, options):
    expected = from_python(name, file, options).to_dict()
    files = [str(EXAMPLES / file)] if file else []
    printed = CliRunner().invoke(fourfold, [name, *files, *flags(options), "--format=json"]).stdout
    assert json.loads(printed) == expected
    if file:
        upload = {"file": (file, (EXAMPLES / file).read_bytes())}
        response = client.post(f"/api/{name.replace('measure', 'readings')}", data=options, files=upload)
    else:
        response = client.get(f"/api/{name}?{urlencode(options)}")
    assert response.json() == expected


@each_case
def test_every_format_holds_the_figures_and_the_first_finding(name, file, options):
    report = from_python(name, file, options)
    figure = next(each for each in report.metrics.values() if each.metric.headline)
    words = re.findall("[a-z]{4,}", report.findings[0].message) if report.findings else []
    for format in ("text", "markdown", "latex", "html"):
        written = html.unescape(report.render(format)).replace("\\", "")
        assert figure.shown().strip("−%") in written, format
        assert all(word in written for word in words), format


@each_case
def test_csv_and_frames_hold_what_json_does(name, file, options):
    report = from_python(name, file, options)
    rows = list(csv.DictReader(io.StringIO(report.render("csv"))))
    own = {row["metric"]: row for row in rows if not any(map(row.get, ("part", "group", "class")))}
    keys = report.to_dict()
    for key, value in keys.items():
        if isinstance(value, str):
            assert own[key]["note"] == value
        elif type(value) in (int, float) and key != "format":
            assert float(own[key]["value"]) == value
    for metric, figure in keys["metrics"].items():
        assert own[metric]["value"] == ("" if figure["value"] is None else str(figure["value"]))
    assert {each["code"] for each in keys["findings"]} <= set(own)
    assert set(report.to_frame("polars")["metric"]) >= set(keys["metrics"])


def test_csv_has_accuracy_with_missing_predictions_wrong():
    assert "accuracy_with_missing_wrong,0.75," in ff.evaluate([1, 0, 1, 0], [1, 0, 1, None]).render("csv")


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"treshold": "0.5"}, "is not an option"),
        ({"threshold": "0.5"}, "no effect without"),
        ({"actual": ["actual", "site"]}, "given twice"),
        ({"require": "nonsense>1"}, "nonsense"),
    ],
)
def test_the_api_passes_over_no_option(client, fields, says):
    upload = {"file": ("a.csv", (EXAMPLES / "screening.csv").read_bytes())}
    response = client.post("/api/evaluate", data=fields, files=upload)
    assert (response.status_code, says in response.json()["error"]) == (400, True)


def test_the_api_takes_options_in_the_address(client):
    upload = {"file": ("a.csv", (EXAMPLES / "screening.csv").read_bytes())}
    gates = client.post("/api/evaluate?require=accuracy>0.99", files=upload).json()["gates"]
    assert [gate["passed"] for gate in gates] == [False]


@pytest.mark.parametrize("name", COMMANDS)
def test_no_option_that_takes_one_value_can_be_given_twice(name):
    for option, record in find_command(name).options.items():
        if record.takes and not record.repeats:
            value = next(iter(record.choices), "1")
            result = CliRunner().invoke(fourfold, [name, *flags({option: [value, value]})])
            assert "given twice" in str(result.exception), option


@pytest.mark.parametrize(
    "options",
    [{"threshold": 0.5}, {"lower_is_positive": True}, {"sheet": "May"}, {"id": "x"}, {"cost_fp": 1}],
)
def test_an_option_that_can_have_no_effect_is_refused(options):
    with pytest.raises(ff.InputError, match="no effect"):
        ff.evaluate([1, 0], [1, 0], **options)


def test_a_keyword_that_a_call_lacks_is_refused():
    with pytest.raises(TypeError, match="prevalence"):
        ff.compare([1, 0], [1, 0], [0, 0], prevalence=0.1)


def test_no_door_takes_every_class_as_positive(client):
    file, classes = EXAMPLES / "animals.csv", list(ff.evaluate(data=EXAMPLES / "animals.csv").classes)
    with pytest.raises(ff.InputError, match="Every class is positive"):
        ff.evaluate(data=file, positive=classes).render()
    result = CliRunner().invoke(fourfold, ["evaluate", str(file), *flags({"positive": classes})])
    assert "Every class is positive" in str(result.exception)
    upload = {"file": ("a.csv", file.read_bytes())}
    response = client.post("/api/evaluate", data={"positive": classes}, files=upload)
    assert "Every class is positive" in response.json()["error"]
