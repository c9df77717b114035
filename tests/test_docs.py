"""The manual says what the product does."""

import doctest
import re
import runpy
from pathlib import Path

import click
import pytest

from fourfold.cli import fourfold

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


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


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
