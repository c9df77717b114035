"""The manual says what the product does."""

import doctest
import pkgutil
import re
import runpy
from importlib import import_module
from pathlib import Path

import click
import pytest

from fourfold import metrics
from fourfold.cli import fourfold
from fourfold.findings.finding import RANKING
from fourfold.metrics.record import Metric

ROOT = Path(__file__).resolve().parents[1]
refresh = runpy.run_path(ROOT / "docs" / "refresh.py")
each_page = pytest.mark.parametrize("page", refresh["PAGES"], ids=lambda page: page.name)


@each_page
def test_output_is_fresh(page):
    assert page.read_text("utf-8") == refresh["fresh"](page), "Run: python docs/refresh.py"


@pytest.mark.parametrize("name", ["README.md", "docs/python.md"])
def test_python_examples(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / name).read_text("utf-8").replace("```", "")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, name, name, 0))
    assert (result.failed, result.attempted > 0) == (0, True)


def anchors(page):
    """As GitHub makes them: a heading that repeats gets a number."""
    found = []
    for heading in re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE):
        anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        found.append(f"{anchor}-1" if anchor in found else anchor)
    return found


@each_page
def test_links_lead_somewhere(page):
    dead = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            dead.append((path, anchor))
    assert dead == []


@each_page
def test_every_example_shows_an_answer(page):
    for example in refresh["EXAMPLE"].finditer(page.read_text("utf-8")):
        output = example[0].removeprefix(example[1]).removesuffix("```")
        assert output.strip(), example[2]
        assert "Unexpected" not in output, example[2]


def first_cells(name):
    return re.findall(r"^\| `(\w+)` \|", (ROOT / "docs" / name).read_text("utf-8"), re.MULTILINE)


def test_every_metric_is_listed():
    defined = set()
    for module in pkgutil.iter_modules(metrics.__path__, "fourfold.metrics."):
        for value in vars(import_module(module.name)).values():
            members = value.values() if isinstance(value, dict) else [value]
            defined |= {each.name for each in members if isinstance(each, Metric)}
    assert set(first_cells("metrics.md")) == defined


def test_every_finding_is_listed_in_its_rank():
    source = " ".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    assert set(re.findall(r'Finding\(\s*"(\w+)"', source)) == set(RANKING)
    assert tuple(dict.fromkeys(first_cells("findings.md"))) == RANKING


@pytest.mark.parametrize("name", fourfold.list_commands(None))
def test_every_command_and_option_is_documented(name):
    manual = " ".join(page.read_text("utf-8") for page in refresh["PAGES"])
    options = [each for each in fourfold.get_command(None, name).params if isinstance(each, click.Option)]
    assert f"fourfold {name}" in manual
    assert {spelling for each in options for spelling in each.opts} <= set(re.findall(r"--[\w-]+", manual))


def test_the_sample_files_are_the_generators(tmp_path):
    (script := tmp_path / "generate.py").write_bytes((ROOT / "examples" / "generate.py").read_bytes())
    runpy.run_path(script, run_name="__main__")
    made, kept = (
        {path.name: path.read_text() for path in f.glob("*.csv")} for f in (tmp_path, ROOT / "examples")
    )
    assert made == kept
