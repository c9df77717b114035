"""What every test shares."""


def pytest_make_parametrize_id(val, argname):
    """Parallel workers must agree on each test's name, and the bytes of a packed file hold the time."""
    return argname if isinstance(val, bytes) else None
