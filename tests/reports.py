"""Reading a report, and comparing two figure by figure."""

import pytest


def said(report):
    """The text report on one line."""
    return " ".join(str(report).split())


def codes(report):
    return [finding.code for finding in report.findings]


def ends(estimate):
    return estimate.low, estimate.high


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
    # Approximate comparison is slow, so it is kept for the few figures that differ at all.
    close = {
        path: pytest.approx(value, rel=1e-10, abs=1e-12)
        for path, value in wanted.items()
        if isinstance(value, float) and got.get(path) != value
    }
    assert got == wanted | close, case
