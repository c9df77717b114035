"""The formulas that a plan's working shows: Wilson's margin, and the textbook's approximations."""

from fourfold.formula.tree import Symbol, apply

_P, _N, _Z, _MARGIN = (Symbol(name, name) for name in ("p", "n", "z", "margin"))
_Z2 = Symbol("z2", "z²")
_Z_POWER = Symbol("z_power", "z for power")
_ONLY_A, _ONLY_B = Symbol("only_a", "only A"), Symbol("only_b", "only B")

WILSON_MARGIN = _Z * apply("sqrt", _N * _P * (1 - _P) + _Z2 / 4) / (_N + _Z2)
WALD_MARGIN = _Z * apply("sqrt", _P * (1 - _P) / _N)
WALD_CASES = _Z2 * _P * (1 - _P) / (_MARGIN * _MARGIN)

GAP_IN_FAVOUR_OF_A = _ONLY_A - _ONLY_B
DISAGREEMENT = Symbol("disagreement", "d", _ONLY_A + _ONLY_B)
GAP = Symbol("gap", "gap", abs(GAP_IN_FAVOUR_OF_A))
_SPREAD = apply("sqrt", DISAGREEMENT - GAP * GAP)
CONNOR_ROOT = Symbol("root", "r", (_Z * apply("sqrt", DISAGREEMENT) + _Z_POWER * _SPREAD) / GAP)
CONNOR_CASES = CONNOR_ROOT * CONNOR_ROOT
