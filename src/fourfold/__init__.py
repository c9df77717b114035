"""How accurate is a test, a model or a measurement, and is its accuracy telling the truth?

>>> import fourfold as ff
>>> ff.counts(tp=45, fp=5, fn=10, tn=40).accuracy.value
0.85
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "Estimate",
    "InputError",
    "Report",
    "check",
    "compare",
    "counts",
    "evaluate",
    "matrix",
    "measure",
    "rates",
    "scorer",
    "solve",
]

# Names load on first use, so that typed counts never wait for NumPy.
_HOMES = {
    "api.facts": ("check", "solve"),
    "api.readings": ("measure",),
    "api.rows": ("compare", "evaluate", "matrix"),
    "api.scoring": ("scorer",),
    "api.typed": ("counts", "rates"),
    "errors": ("InputError",),
    "reports.base": ("Report",),
    "reports.estimate": ("Estimate",),
}

if TYPE_CHECKING:
    from fourfold.api.facts import check, solve
    from fourfold.api.readings import measure
    from fourfold.api.rows import compare, evaluate, matrix
    from fourfold.api.scoring import scorer
    from fourfold.api.typed import counts, rates
    from fourfold.errors import InputError
    from fourfold.reports.base import Report
    from fourfold.reports.estimate import Estimate
else:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"fourfold.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'fourfold' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
