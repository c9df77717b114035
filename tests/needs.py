"""Tests that need a browser, Dask or Spark are skipped without it, unless every test is required."""

import os
import shutil
from importlib import import_module

import pytest


def lacking(reason):
    if os.environ.get("FOURFOLD_REQUIRE_ALL") == "1":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason, allow_module_level=True)


def module(name):
    try:
        return import_module(name)
    except ImportError:
        lacking(f"These tests need {name}, which is not installed.")


def program(*names, variable=None):
    """The path that an environment variable gives, or else the first of the names on PATH."""
    given = variable and os.environ.get(variable)
    path = next(filter(None, map(shutil.which, [given] if given else names)), None)
    otherwise = f", or its path in {variable}" if variable else ""
    return path or lacking(f"These tests need {names[0]} on PATH{otherwise}.")
