"""The four cells and their sums, as symbols."""

from fourfold.formula.tree import Expr, Symbol, Values

TP, FP, FN, TN = (Symbol(name, name.upper()) for name in ("tp", "fp", "fn", "tn"))
CELLS = (TP, FP, FN, TN)
ALL_CASES = TP + FP + FN + TN

TOTAL = Symbol("total", "total", ALL_CASES)
POSITIVES = Symbol("positives", "positives", TP + FN)
NEGATIVES = Symbol("negatives", "negatives", FP + TN)
PREDICTED_POSITIVES = Symbol("predicted_positives", "predicted positives", TP + FP)
PREDICTED_NEGATIVES = Symbol("predicted_negatives", "predicted negatives", FN + TN)
CORRECT = Symbol("correct", "correct", TP + TN)
WRONG = Symbol("wrong", "wrong", FP + FN)
SUMS = (TOTAL, POSITIVES, NEGATIVES, PREDICTED_POSITIVES, PREDICTED_NEGATIVES, CORRECT, WRONG)

QUANTITIES = {symbol.name: symbol for symbol in (*CELLS, *SUMS)}

_WHEN_EMPTY = (
    (POSITIVES, "no case is actually positive"),
    (NEGATIVES, "no case is actually negative"),
    (PREDICTED_POSITIVES, "nothing was predicted positive"),
    (PREDICTED_NEGATIVES, "nothing was predicted negative"),
)


def why_undefined(formula: Expr, cells: Values) -> str:
    """Why a formula comes to 0/0: the empty row or column that it leans on."""
    empty = {name for name in formula.leaves if not cells.get(name)}
    reasons = [reason for margin, reason in _WHEN_EMPTY if margin.leaves <= empty]
    if len(reasons) == len(_WHEN_EMPTY):
        return "there are no cases"
    return " and ".join(reasons) or "it comes to 0/0"
