"""A formula as plain text, LaTeX or MathML. Fractions never nest: the outer one becomes ÷."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from fourfold.formula.tree import Apply, Expr, Number, Symbol, as_quotient, has_division
from fourfold.numbers.display import MINUS, in_formula

_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2}


class Notation(NamedTuple):
    """How one language writes a symbol, a number, and each operation as a template."""

    symbol: Callable[[Symbol], str]
    number: Callable[[str, str | None], str]
    templates: Mapping[str, str]
    stacks: bool = True

    def write(self, expr: Expr) -> str:
        if isinstance(expr, Symbol):
            return self.symbol(expr)
        if isinstance(expr, Number):
            return self.number(number_text(expr), expr.source)
        assert isinstance(expr, Apply)
        form = expr.operation
        # In a line of text, the formula takes the sign that it will need once the numbers are in.
        if form == "/" and any(has_division(each, filled=not self.stacks) for each in expr.operands):
            form = "÷"
        elif form == "/" and not self.stacks and all(isinstance(each, Number) for each in expr.operands):
            form = "tight /"
        parts = [
            self.templates["()"].format(self.write(each))
            if self._needs_brackets(form, each, first=not place)
            else self.write(each)
            for place, each in enumerate(expr.operands)
        ]
        return self.templates[form].format(*parts)

    def _needs_brackets(self, form: str, operand: Expr, first: bool) -> bool:
        if form in ("abs", "max", "min") or (self.stacks and form in ("/", "sqrt")):
            return False
        if isinstance(operand, Number):
            return not first and number_text(operand).startswith(MINUS)
        if not isinstance(operand, Apply) or operand.operation not in _BINDING:
            return False
        if as_quotient(operand) and self.stacks and not any(map(has_division, operand.operands)):
            return False
        if form in ("/", "÷", "sqrt"):
            return True
        inner, outer = _BINDING[operand.operation], _BINDING[form]
        return inner < outer or (inner == outer and not first and form == "-")


def number_text(number: Number) -> str:
    return in_formula(number.number) if number.text is None else number.text


TEXT = Notation(
    symbol=lambda symbol: symbol.label,
    number=lambda text, _: text,
    templates={
        "+": "{} + {}",
        "-": "{} − {}",
        "*": "{} × {}",
        "/": "{} / {}",
        "tight /": "{}/{}",
        "÷": "{} ÷ {}",
        "sqrt": "√{}",
        "abs": "|{}|",
        "max": "max({}, {})",
        "min": "min({}, {})",
        "()": "({})",
    },
    stacks=False,
)

_LATEX_LABEL = str.maketrans({"Σ": r"$\Sigma$", "²": "$^2$", "×": r"$\times$", "−": "$-$", "|": "$|$"})
_LATEX_NUMBER = str.maketrans({"%": r"\%", "−": "-", "∞": r"\infty", ",": "{,}"})

LATEX = Notation(
    symbol=lambda symbol: rf"\text{{{symbol.label.translate(_LATEX_LABEL)}}}",
    number=lambda text, _: rf"\text{{{text}}}" if text[0].isalpha() else text.translate(_LATEX_NUMBER),
    templates={
        "+": "{} + {}",
        "-": "{} - {}",
        "*": r"{} \times {}",
        "/": r"\frac{{{}}}{{{}}}",
        "÷": r"{} \div {}",
        "sqrt": r"\sqrt{{{}}}",
        "abs": r"\left|{}\right|",
        "max": r"\max({}, {})",
        "min": r"\min({}, {})",
        "()": r"\left({}\right)",
    },
)

# Labels and numbers come from the catalogue, never from users, so they need no escaping.
MATHML = Notation(
    symbol=lambda symbol: f'<mi data-symbol="{symbol.name}">{symbol.label}</mi>',
    number=lambda text, source: f'<mn data-symbol="{source}">{text}</mn>' if source else f"<mn>{text}</mn>",
    templates={
        "+": "{}<mo>+</mo>{}",
        "-": "{}<mo>−</mo>{}",
        "*": "{}<mo>×</mo>{}",
        "/": '<mfrac><mrow class="top">{}</mrow><mrow class="bottom">{}</mrow></mfrac>',
        "÷": "{}<mo>÷</mo>{}",
        "sqrt": "<msqrt>{}</msqrt>",
        "abs": "<mrow><mo>|</mo>{}<mo>|</mo></mrow>",
        "max": "<mi>max</mi><mrow><mo>(</mo>{}<mo>,</mo>{}<mo>)</mo></mrow>",
        "min": "<mi>min</mi><mrow><mo>(</mo>{}<mo>,</mo>{}<mo>)</mo></mrow>",
        "()": "<mrow><mo>(</mo>{}<mo>)</mo></mrow>",
    },
)
