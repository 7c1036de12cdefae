"""The small changes to a function's syntax tree that would undo an ordinary slip."""

import ast
import contextlib
import copy
import enum
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from cs229nb.attempts.results import bounded

HERE = "_edits"  # the name by which edited code reaches this module


class Kind(enum.Enum):
    """What to look at, in the order in which it is tried."""

    SHARED = "two names share one array or list, so a change in place changes both", "shared"
    WHOLE = "that is an array of whole numbers, which cuts off any fraction", "whole numbers"
    COLUMN = "that makes a column, of shape (m, 1), where a flat array is needed", "column"
    STAR = "`*` multiplies entry by entry, and a matrix product is written `@`", "* for @"
    COMPARISON = "look at the comparison"
    INDENT = "look at how far it is indented"
    BRACKETS = "look at the brackets"
    OPERATOR = "look at the operators"
    CALL = "look at which function is used"
    NUMBER = "look at the numbers"
    ORDER = "look at the order"
    SIGN = "look at the signs"
    NAME = "look at which variable is used"
    EXTRA = "look for something that is not needed"
    AXIS = "look at the axes and shapes"
    MISSING = "look for something that is missing"

    def __init__(self, words: str, mistake: str = "") -> None:
        self.words, self.mistake = words, mistake


# An edit of these kinds can hardly cancel another slip by chance, so the search may end with it.
TELLING = (Kind.SHARED, Kind.WHOLE, Kind.COLUMN, Kind.STAR, Kind.COMPARISON, Kind.INDENT)
_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Div],
    ast.Mult: [ast.Div, ast.MatMult, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitXor: [ast.Pow],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.Gt, ast.LtE],
    ast.LtE: [ast.GtE, ast.Lt],
    ast.Gt: [ast.Lt, ast.GtE],
    ast.GtE: [ast.LtE, ast.Gt],
}
_CONFUSED = [
    "sum mean",
    "std var",
    "log log10 log2 log1p exp",
    "min max argmin argmax",
    "minimum maximum",
    "zeros ones",
    "any all",
    "dot outer multiply",
    "sqrt square abs",
    "vstack hstack column_stack",
]
_WRAPPERS = ("sum", "mean", "sqrt", "square", "exp", "log")


class Edit(NamedTuple):
    """Give `node.field` this value. `place` is the code to point the learner to."""

    kind: Kind
    place: Any
    node: ast.AST
    field: str
    value: Any

    @contextlib.contextmanager
    def made(self) -> Iterator[None]:
        before = getattr(self.node, self.field)
        for new in self.value if isinstance(self.value, list) else [self.value]:
            if not hasattr(new, "lineno"):
                ast.fix_missing_locations(ast.copy_location(new, self.place))
        setattr(self.node, self.field, self.value)
        try:
            yield
        finally:
            setattr(self.node, self.field, before)


def tame(value: Any) -> Any:
    """Each edited value passes through this, so none can hold itself, or double for ever."""
    if isinstance(value, int) and abs(value) > 10**6:
        raise OverflowError
    return bounded(value, 100_000)


def floats(value: Any) -> Any:
    """The same array, as floats. Anything but an array of whole numbers is refused."""
    if value.dtype.kind != "i":
        raise TypeError
    return np.asarray(value, dtype=float)


def of(function: ast.FunctionDef | ast.Lambda) -> list[Edit]:
    """Every edit to the body of a function, the innermost first."""
    nodes = list(_editable(function))
    names = [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]
    names += [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    names = list(dict.fromkeys(names))
    edits, allowed = [], set(nodes)
    for node in reversed(nodes):
        for field, value in ast.iter_fields(node):
            if field in ("body", "orelse") and isinstance(value, list):
                edits += [Edit(kind, at, node, field, new) for kind, at, new in _in_a_block(value)]
            for i, child in enumerate(value if isinstance(value, list) else [value]):
                is_module = isinstance(node, ast.Attribute) and _is_outside(child, names)
                if field == "func" or is_module or child not in allowed:
                    continue
                for kind, new in _instead_of(child, names):
                    put = _tamed(new)
                    put = put if value is child else [*value[:i], put, *value[i + 1 :]]
                    edits.append(Edit(kind, child, node, field, put))
    return edits


def _editable(node: ast.AST) -> Iterator[ast.AST]:
    """The node and all within it, less what cannot change a result, such as a `print`."""
    is_text = isinstance(node, ast.JoinedStr | ast.Raise | ast.Assert | ast.arguments)
    if not is_text and _name(getattr(node, "value", node)) != "print":
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _editable(child)


def _is_outside(node: Any, names: Sequence[str]) -> bool:
    """Is it such as `np` or `np.linalg`?"""
    root = node.value if isinstance(node, ast.Attribute) else node
    return isinstance(root, ast.Name) and root.id not in names


def _name(node: ast.AST) -> str:
    """The name of the function, if `node` is a call."""
    function = getattr(node, "func", None)
    return getattr(function, "attr", None) or getattr(function, "id", "")


def _changed(node: Any, **fields: Any) -> Any:
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def _calling(name: str, *args: ast.expr) -> ast.Call:
    """A call of something that this module has, such as "np.abs"."""
    function: ast.expr = ast.Name(HERE, ast.Load())
    for part in name.split("."):
        function = ast.Attribute(function, part, ast.Load())
    return ast.Call(function, list(args), [])


def _tamed(new: Any) -> Any:
    if isinstance(new, ast.expr):
        return _calling("tame", new)
    fields = dict(ast.iter_fields(new)) | {"value": _calling("tame", new.value)}
    return type(new)(**fields)


def _instead_of(node: Any, names: Sequence[str]) -> Iterator[tuple[Kind, Any]]:
    if not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        return
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        for op in _OPERATORS.get(type(node.op), []):
            kind = Kind.SIGN if {op, type(node.op)} == {ast.Add, ast.Sub} else Kind.OPERATOR
            yield Kind.STAR if op is ast.MatMult else kind, _changed(node, op=op())
    match node:
        case ast.BinOp():
            yield from _arithmetic(node)
        case ast.Call():
            yield from _call(node)
        case ast.Assign() | ast.AugAssign():
            yield from _assignment(node)
        case ast.Compare(ops=[old]):
            for op in _OPERATORS.get(type(old), []):
                yield Kind.COMPARISON, _changed(node, ops=[op()])
            if isinstance(right := node.comparators[0], ast.BinOp):  # as in `y == 0 & flagged`
                yield Kind.BRACKETS, _changed(right, left=_changed(node, comparators=[right.left]))
        case ast.UnaryOp():
            yield Kind.SIGN if isinstance(node.op, ast.USub) else Kind.EXTRA, node.operand
        case ast.Constant(value=int(old) | float(old)):
            is_limit = old and not 0.01 <= old <= 100
            for new in [1 / old] if is_limit else dict.fromkeys([old + 1, old - 1, 0, 1, 2, 0.5]):
                if new != old:
                    yield Kind.NUMBER, ast.Constant(new)
        case ast.Name():
            yield from ((Kind.NAME, _changed(node, id=name)) for name in names if name != node.id)
        case ast.Attribute(attr="T"):
            yield Kind.AXIS, node.value
        case ast.Attribute(attr="size"):
            yield Kind.AXIS, ast.Call(ast.Name("len", ast.Load()), [node.value], [])
        case ast.Subscript():
            is_column = ast.unparse(node).endswith((":, None]", ":, np.newaxis]"))
            yield Kind.COLUMN if is_column else Kind.EXTRA, node.value
        case ast.Tuple(elts=[first, second]) | ast.List(elts=[first, second]):
            yield Kind.ORDER, _changed(node, elts=[second, first])
    if isinstance(node, ast.BinOp | ast.Call | ast.Name | ast.Subscript):
        yield Kind.SIGN, ast.UnaryOp(ast.USub(), node)
        yield Kind.SIGN, _calling("np.abs", node)
        yield Kind.AXIS, ast.Attribute(node, "T", ast.Load())
        yield from ((Kind.MISSING, _calling(f"np.{name}", node)) for name in _WRAPPERS)
        for op, number in ((ast.Add, 1), (ast.Sub, 1), (ast.Mult, 2), (ast.Div, 2)):
            yield Kind.MISSING, ast.BinOp(node, op(), ast.Constant(number))


def _assignment(node: ast.Assign | ast.AugAssign) -> Iterator[tuple[Kind, Any]]:
    match node:
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as target], value=value):
            yield Kind.SHARED, _changed(node, value=_calling("copy.copy", value))
            yield Kind.WHOLE, _changed(node, value=_calling("floats", value))
            for op in (ast.Add, ast.Sub):
                yield Kind.OPERATOR, ast.AugAssign(target, op(), value)
        case ast.AugAssign(target, operator, value):
            if isinstance(target, ast.Name):
                anew = ast.BinOp(ast.Name(target.id, ast.Load()), operator, value)
                yield Kind.SHARED, ast.Assign([target], anew)
            yield Kind.OPERATOR, ast.Assign([target], value)


def _arithmetic(node: ast.BinOp) -> Iterator[tuple[Kind, Any]]:
    left, op, right = node.left, node.op, node.right
    if isinstance(op, ast.Mult) and ast.unparse(right) == "2":
        yield Kind.OPERATOR, _changed(node, op=ast.Pow())
    if isinstance(op, ast.Pow) and ast.unparse(right) == "-1":
        yield Kind.OPERATOR, _calling("np.linalg.inv", left)
    if isinstance(left, ast.BinOp):
        yield Kind.BRACKETS, ast.BinOp(left.left, left.op, ast.BinOp(left.right, op, right))
    if isinstance(right, ast.BinOp):
        yield Kind.BRACKETS, ast.BinOp(ast.BinOp(left, op, right.left), right.op, right.right)
    if isinstance(left, ast.UnaryOp):
        yield Kind.BRACKETS, ast.UnaryOp(left.op, ast.BinOp(left.operand, op, right))
    if isinstance(left, ast.Call) and len(left.args) == 1:
        yield Kind.BRACKETS, _changed(left, args=[ast.BinOp(left.args[0], op, right)])
    if isinstance(left, ast.BinOp) and isinstance(call := left.right, ast.Call) and call.args:
        inside = _changed(call, args=[ast.BinOp(call.args[0], op, right), *call.args[1:]])
        yield Kind.BRACKETS, _changed(left, right=inside)
    if not isinstance(op, ast.Add | ast.Mult | ast.Pow):
        yield Kind.SIGN if isinstance(op, ast.Sub) else Kind.ORDER, ast.BinOp(right, op, left)
    yield from ((Kind.EXTRA, left), (Kind.EXTRA, right))


def _call(node: ast.Call) -> Iterator[tuple[Kind, Any]]:
    name = _name(node)
    for group in map(str.split, _CONFUSED):
        for other in group if name in group else []:
            if other != name and isinstance(node.func, ast.Attribute):
                yield Kind.CALL, _changed(node, func=_changed(node.func, attr=other))
    if name == "len":
        yield Kind.CALL, _calling("np.sum", *node.args)
    if name in ("sum", "mean", "std", "var", "argmin", "norm", "stack", "concatenate"):
        for axis in (0, 1):
            yield Kind.AXIS, _changed(node, keywords=[ast.keyword("axis", ast.Constant(axis))])
    if ast.unparse(node).rstrip(")").endswith(", 1") and name in ("reshape", "zeros", "ones"):
        yield Kind.COLUMN, _calling("np.ravel", node)
    if node.keywords:
        yield Kind.EXTRA, _changed(node, keywords=[])
    if isinstance(node.func, ast.Attribute):
        yield Kind.EXTRA, node.func.value
    match node.args:
        case [ast.BinOp(left, op, right)]:
            yield Kind.BRACKETS, ast.BinOp(_changed(node, args=[left]), op, right)
            yield Kind.BRACKETS, ast.BinOp(left, op, _changed(node, args=[right]))
    for i, argument in enumerate(node.args):
        if i:
            swapped = [*node.args[: i - 1], argument, node.args[i - 1], *node.args[i + 1 :]]
            yield Kind.ORDER, _changed(node, args=swapped)
        else:
            yield Kind.EXTRA, argument


def _in_a_block(body: list[ast.stmt]) -> Iterator[tuple[Kind, ast.stmt, list[ast.stmt]]]:
    """A statement left out, or moved over the start or end of a loop or an `if`."""
    for i, node in enumerate(body):
        before, after = body[:i], body[i + 1 :]
        if isinstance(node, ast.Assign | ast.AugAssign):
            yield Kind.EXTRA, node, [*before, ast.Pass(), *after]
        if not isinstance(node, ast.For | ast.While | ast.If):
            continue
        first, last = node.body[0], node.body[-1]
        if first is not last:
            yield Kind.INDENT, last, [*before, _changed(node, body=node.body[:-1]), last, *after]
            yield Kind.INDENT, first, [*before, first, _changed(node, body=node.body[1:]), *after]
        for line in after[:1]:
            yield Kind.INDENT, line, [*before, _changed(node, body=[*node.body, line]), *after[1:]]
        for line in before:
            if isinstance(line, ast.Assign):
                yield Kind.INDENT, line, [*before, _changed(node, body=[line, *node.body]), *after]
