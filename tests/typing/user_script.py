"""What a type checker must accept from a user and, where a line is marked, refuse. It is never run."""

from typing import assert_type

import fourfold as ff

report = ff.evaluate([1, 0, 1], [1, 0, 0], by=["a", "a", "b"], confidence="90%", require="recall>=0.5")
assert_type(report.accuracy, ff.Estimate)
assert_type(report.recall.low, float | None)
assert_type(report.macro_f1, ff.Estimate)
assert_type(report.groups["a"].auc, ff.Estimate)
assert_type(report.classes["cat"].precision, ff.Estimate)
assert_type(round(report.f1, 2) + 1 - report.mcc, float)
assert_type(ff.counts(tp=1, fp=2, fn=3, tn=4).npv, ff.Estimate)
assert_type(ff.measure(9.6, 10).rmse, ff.Estimate)
assert_type(ff.solve(total=10, tp=4).accuracy, ff.Estimate)
assert_type(ff.compare([1, 0], [1, 0], [0, 0]).a.accuracy, ff.Estimate)

batches = [ff.evaluate([1, 0], [1, 0]) for _ in range(3)]
assert_type(sum(batches[1:], batches[0]).accuracy, ff.Estimate)
total = sum(batches)
assert total  # Python types `sum` as giving 0 for no batches.
assert_type(total.accuracy, ff.Estimate)

print(report.acuracy)  # type: ignore[attr-defined]
print(ff.measure(9.6, 10).accuracy)  # type: ignore[attr-defined]
ff.evaluate([1], [1], treshold=0.5)  # type: ignore[call-arg]
ff.evaluate([1], [1], missing="ignore")  # type: ignore[arg-type]
