"""A command loads only what it uses, and every kind of report has what it may need."""

import pkgutil
import subprocess
import sys
from importlib import import_module

import pytest

from fourfold import summaries
from fourfold.summaries.summary import Summary

PROGRAM = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from fourfold.__main__ import main
main()
"""
OTHER_REPORTS = {"fourfold.summaries.graded", "fourfold.summaries.rates", "fourfold.data.columns"}


@pytest.mark.parametrize(
    ("format", "unused"), [("text", {"json"}), ("json", {"fourfold.render.blocks", "fourfold.render.text"})]
)
def test_four_counts_load_no_other_report_or_format(format, unused):
    arguments = f"counts --tp 45 --fp 5 --fn 10 --tn 40 --format {format}".split()
    done = subprocess.run([sys.executable, "-c", PROGRAM, *arguments], capture_output=True, check=True)
    loaded = set(done.stderr.decode().split())
    assert "fourfold.summaries.two_class" in loaded
    assert not loaded & (OTHER_REPORTS | unused)


def kinds_under(summary):
    own = {summary.kind} if hasattr(summary, "kind") else set()
    return own.union(*map(kinds_under, summary.__subclasses__()))


def test_every_kind_has_a_story_and_charts():
    for module in pkgutil.iter_modules(summaries.__path__):
        import_module(f"fourfold.summaries.{module.name}")
    kinds = kinds_under(Summary)
    assert {"two_class", "paired", "checked"} <= kinds
    for kind in kinds:
        assert callable(import_module(f"fourfold.render.stories.{kind}").story)
        assert callable(import_module(f"fourfold.render.charts.{kind}").charts)
