"""A number as a person types it. Whatever could mean two numbers is refused, in one sentence."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable

from cs229nb._types import PlainError

# What may stand before the number: "J =", "h(20) ≈", "R^2 =", "~".
_OPENING = r"^([^\W\d]\w*(\^\d)?(\([^()]*\))? ?[=≈])? ?([=≈~]|[Aa]bout )? ?"
# Digits, with all that may join them, and an exponent. `_numeral` says if they make a number.
_NUMERAL = r"((?:[\d.,_]|(?<=\d) (?=\d))+)([eE][-+]?\d+)?"
_SYMBOLS = str.maketrans({"−": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "^": "**", "π": "pi"})
_RAISED = str.maketrans("⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+-0123456789")
# How people write things, and how Python does.
_SPELLINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"(\d*) ?([¼-¾⅐-⅞])": lambda m: f"({m[1] or 0} + {unicodedata.numeric(m[2])})",
    r"[⁺⁻⁰¹²³⁴-⁹]+": lambda m: f"**({m[0].translate(_RAISED)})",
    r"x(?= ?10 ?\*\*)": "*",
    r"^–": "-",  # Between two numbers, this dash makes a range.
    r"^([-+]?[\d.,]+) ?%$": r"\1 / 100",
    r"\b(?:np|numpy|math)\.(\w+)": lambda m: "ln" if m[1] == "log" else m[1],
    rf"√ ?({_NUMERAL}|\([^()]*\))": r"sqrt(\1)",
}
_CONSTANTS = {"pi": math.pi, "e": math.e}
# A bare log is left out: its base is e in the course, and 10 on a calculator.
_FUNCTIONS = {"sqrt": math.sqrt, "exp": math.exp, "ln": math.log}
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}


def read(text: str, unit: str = "") -> float:
    """The number in a text such as "2,83", "17÷6", "2×10⁻³", "25%" or "J = √8."

    It may end in a degree sign, or in `unit`. Any other unit could change its size.
    """
    text = " ".join(text.split())
    bare = re.sub(f" ?(°|{re.escape(unit)})$", "", re.sub(_OPENING, "", text).rstrip(".… "))
    code = bare.translate(_SYMBOLS)
    try:
        for spelling, python in _SPELLINGS.items():
            code = re.sub(spelling, python, code)
        if math.isfinite(number := _value(_parsed(code))):
            return number
    except PlainError:
        raise
    except (ValueError, LookupError, ArithmeticError, SyntaxError, RecursionError, MemoryError):
        pass
    if re.fullmatch(r"[-−]?[\d.,]+ ?[^\W\d]+", bare):
        raise PlainError(f"Write “{text}” in digits alone, and in the units that are asked for.")
    raise PlainError(
        f"“{text}” is not a number, so type one number, such as 0.25, or arithmetic, such as 1/4, "
        "2^-3, sqrt(8), exp(2) or ln(2)."
    )


def _parsed(code: str) -> ast.expr:
    # Only the first numeral may have commas. Elsewhere they could part a list, as in (3,1).
    if not re.fullmatch(r"[-+]?([\d ]*,\d[\d,]*)?[-+*/(). \w]*", code):
        raise ValueError(code)
    code = re.sub(_NUMERAL, lambda m: f" {float(_numeral(m[1]) + (m[2] or ''))} ", code)
    return ast.parse(code.strip(), mode="eval").body


def _numeral(digits: str) -> str:
    """With no marks between its thousands, and with a point for a decimal comma."""
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        whole, decimal = digits.replace(",", ""), digits.replace(",", ".")
        raise PlainError(f"“{digits}” could mean {whole} or {decimal}, so type one of those.")
    if grouped := re.fullmatch(r"[1-9]\d{0,2}([, _])\d{3}(\1\d{3})*((?!\1)[.,]\d*)?", digits):
        digits = digits.replace(grouped[1], "")
    return digits.replace(",", ".")


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=float(number)):
            return number
        case ast.Name(id=name):
            return _CONSTANTS[name]
        case ast.UnaryOp(op, operand):
            return _OPERATORS[type(op)](_value(operand))
        case ast.BinOp(left, op, right):
            return _OPERATORS[type(op)](_value(left), _value(right))
        case ast.Call(ast.Name(id=name), [argument], []):
            return _FUNCTIONS[name](_value(argument))
    raise ValueError(node)
