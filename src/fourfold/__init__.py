"""How accurate is a test, a model or a measurement, and is its accuracy telling the truth?

>>> import fourfold as ff
>>> ff.counts(tp=45, fp=5, fn=10, tn=40).accuracy.value
0.85
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "Checked",
    "Comparison",
    "Estimate",
    "Evaluation",
    "InputError",
    "Measurement",
    "Plan",
    "Report",
    "Solution",
    "TwoClassReport",
    "check",
    "compare",
    "counts",
    "evaluate",
    "matrix",
    "measure",
    "plan",
    "rates",
    "scorer",
    "solve",
]

# Names load on first use, so that typed counts never wait for NumPy.
_HOMES = {
    "api.facts": ("check", "solve"),
    "api.readings": ("measure",),
    "api.comparing": ("compare",),
    "api.evaluating": ("evaluate",),
    "api.matrices": ("matrix",),
    "api.plans": ("plan",),
    "api.scoring": ("scorer",),
    "api.counts": ("counts",),
    "api.rates": ("rates",),
    "errors": ("InputError",),
    "reports.plan": ("Plan",),
    "reports.report": ("Report",),
    "reports.views": ("Checked", "Comparison", "Evaluation", "Measurement", "Solution", "TwoClassReport"),
    "summaries.estimate": ("Estimate",),
}

if TYPE_CHECKING:
    from fourfold.api.comparing import compare
    from fourfold.api.counts import counts
    from fourfold.api.evaluating import evaluate
    from fourfold.api.facts import check, solve
    from fourfold.api.matrices import matrix
    from fourfold.api.plans import plan
    from fourfold.api.rates import rates
    from fourfold.api.readings import measure
    from fourfold.api.scoring import scorer
    from fourfold.errors import InputError
    from fourfold.reports.plan import Plan
    from fourfold.reports.report import Report
    from fourfold.reports.views import Checked, Comparison, Evaluation, Measurement, Solution, TwoClassReport
    from fourfold.summaries.estimate import Estimate
else:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"fourfold.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'fourfold' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
