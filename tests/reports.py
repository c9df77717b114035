"""Comparing two reports, figure by figure."""

import pytest


def flattened(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from flattened(inner, (*path, key))
    else:
        yield path, value


def assert_same(report, expected, case=None, ignoring=()):
    got, wanted = (
        {path: value for path, value in flattened(each.to_dict()) if not set(path) & {"read", *ignoring}}
        for each in (report, expected)
    )
    close = {
        path: pytest.approx(v, rel=1e-10, abs=1e-12) if isinstance(v, float) else v
        for path, v in wanted.items()
    }
    assert got == close, case
