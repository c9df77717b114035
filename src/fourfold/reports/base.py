"""What every report can do."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, Unpack

from fourfold.findings.finding import Finding
from fourfold.metrics.record import Catalogue, Metric, canonical
from fourfold.reports.estimate import Estimate
from fourfold.reports.gates import Verdict
from fourfold.reports.options import Display, Options, read_fields
from fourfold.words import listed, quoted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

V = TypeVar("V")


class Lazy(Mapping[str, V], Generic[V]):
    """A mapping that makes each value when it is first read.

    `spell` turns another form of a key into the key.
    """

    def __init__(
        self, sources: Mapping[str, Any], make: Callable[[Any], V], spell: Callable[[Any], Any]
    ) -> None:
        self._sources, self._make, self._spell = sources, make, spell
        self._made: dict[str, V] = {}

    def __getitem__(self, key: Any) -> V:
        if key not in self._sources:
            key = self._spell(key)
        if key not in self._made:
            self._made[key] = self._make(self._sources[key])
        return self._made[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._sources)

    def __len__(self) -> int:
        return len(self._sources)

    def __repr__(self) -> str:
        return f"<mapping of {listed(self, 20)}>"


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """An answer. Each metric is an attribute, such as `report.accuracy`, and is also in `metrics`."""

    options: Options

    @property
    def catalogue(self) -> Catalogue:
        """The metrics that this report has."""
        raise NotImplementedError

    def estimate(self, metric: Metric) -> Estimate:
        raise NotImplementedError

    def details(self) -> dict[str, Any]:
        """The JSON keys that are particular to this kind of report."""
        return {}

    @property
    def total(self) -> int | float | None:
        """How many cases or readings were scored."""
        return None

    @cached_property
    def metrics(self) -> Mapping[str, Estimate]:
        return Lazy(self.catalogue, self.estimate, canonical)

    @cached_property
    def tests(self) -> Mapping[str, float]:
        return {}

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """What a reader should know, most important first."""
        return ()

    @cached_property
    def groups(self) -> Mapping[str, Report]:
        return {}

    @cached_property
    def gates(self) -> tuple[Verdict, ...]:
        """Each gate in `require`. It holds only if it holds overall and in every group."""
        verdicts = []
        for place, gate in enumerate(self.options.require):
            verdict = gate.judge(self.catalogue, self.metrics)
            failing = {
                name: group.gates[place]
                for name, group in self.groups.items()
                if not group.gates[place].passed
            }
            if failing:
                name, first = next(iter(failing.items()))
                where = f"; in {quoted(name)}," if len(failing) > 1 else ", where"
                detail = f"{verdict.detail} overall; fails in {listed(failing, 3)}{where} {first.detail}"
                verdict = Verdict(gate.text, False, detail)
            if self.objection:
                verdict = Verdict(gate.text, False, f"{verdict.detail}, but {self.objection}")
            verdicts.append(verdict)
        return tuple(verdicts)

    @property
    def objection(self) -> str | None:
        """Why no gate can pass, whatever the figures are."""
        return None

    @property
    def passed(self) -> bool:
        """False if a gate failed or the facts are impossible. The command then exits with status 1."""
        return all(verdict.passed for verdict in self.gates)

    def validated(self) -> Self:
        """The report, once its gates are known to name metrics that it has."""
        for gate in self.options.require:
            gate.sides(self.catalogue)
        return self

    def to_dict(self) -> dict[str, Any]:
        """The report as strict JSON holds it."""
        keys = {
            "format": 1,
            "total": self.total,
            **self.details(),
            "metrics": {name: estimate.to_dict() for name, estimate in self.metrics.items()},
            "tests": dict(self.tests),
            "gates": [verdict._asdict() for verdict in self.gates],
            "groups": {name: group.to_dict() for name, group in self.groups.items()},
        }
        return {
            **{
                key: value
                for key, value in keys.items()
                if value not in (None, {}) and (key != "gates" or value)
            },
            "findings": [finding._asdict() for finding in self.findings],
        }

    def render(self, format: str = "text", **display: Unpack[Display]) -> str:
        """The report as text, json, markdown, csv, latex or html."""
        from fourfold.render.formats import render

        options = replace(self.options, **read_fields(display, Display))
        return render(self if options == self.options else replace(self, options=options), format)

    def plot(self, path: str | os.PathLike[str] | None = None) -> Figure:
        """The report's charts as one Matplotlib figure, also saved if a PNG, SVG or PDF `path` is given."""
        from fourfold.render.charts import plot

        return plot(self, path)

    def to_frame(self, backend: str = "pandas") -> Any:
        """Every figure, per class and per group too, as a pandas, polars or pyarrow frame with a
        row for each.
        """
        from fourfold.render.records import frame

        return frame(self, backend)

    def __getattr__(self, name: str) -> Estimate:
        if name.startswith("_") or name in ("options", "metrics", "catalogue"):
            raise AttributeError(name)
        estimate = self.metrics.get(name)
        if estimate is None:
            raise AttributeError(f"This report has no {name!r}. Its metrics are {', '.join(self.catalogue)}.")
        return estimate

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.catalogue]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and self.to_dict() == other.to_dict()

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        from fourfold.render.html import fragment

        return fragment(self)
