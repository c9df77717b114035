"""What every test shares."""

import pytest
from starlette.testclient import TestClient

from fourfold.web.app import create_app

pytest.register_assert_rewrite("reports")


@pytest.fixture(scope="module")
def client():
    with TestClient(create_app()) as client:
        yield client


def pytest_make_parametrize_id(val, argname):
    """Parallel workers must agree on each test's name, and the bytes of a packed file hold the time."""
    return argname if isinstance(val, bytes) else None
