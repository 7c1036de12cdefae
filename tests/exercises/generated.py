"""Answers made from the model answers: in other styles, with slips, or returning anything at all.

None of this uses the checker's own edits. Set CS229NB_SWEEP=20 for sweeps twenty times as long.
"""

import ast
import copy
import os
import random

from cs229nb import exercises

LENGTH = int(os.environ.get("CS229NB_SWEEP", "1"))
OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
}
ATTRIBUTES = {"sum": "mean", "mean": "sum", "minimum": "maximum", "exp": "exp2", "log": "log2"}

HEADER = "import itertools\nimport random\n\nimport numpy as np\n"
# Each is applied to every array that an answer returns, or hands to a function that it was given.
WRAPPINGS = [
    "a.tolist()",
    "tuple(a.tolist()) if a.ndim else a",
    "list(a) if a.ndim else [a]",
    "a.astype(float)",
    "a.astype(np.float32) if a.dtype == float else a.astype(np.uint16)",
    "a.astype(object)",
    "np.atleast_1d(a)",
    "np.asfortranarray(a) if a.ndim else a",
]
# What numpy would unfold for ever, or into more than memory holds; and what is no number at all.
HOSTILE = [
    "np.c_",
    "[np.r_, np.r_]",
    "itertools.count()",
    "range(10**30)",
    "[range(10**12)] * 2",
    "np.broadcast_to(0.0, (10**6, 10**6))",
    "(ring := [], ring.extend([ring, ring]))[0]",
    "[twice := [0], [twice := [twice, twice] for _ in range(60)]][1][-1]",
    "(box := np.empty(2, object), box.fill(box))[0]",
    "type('Endless', (), {'__len__': lambda _: 2, '__getitem__': lambda self, i: self})()",
    "np.linalg.lstsq(np.full((3, 3), np.inf), np.ones(3))",
    "10**400",
    "{1: 2}",
    "'text'",
    "np.sum",
    "[]",
    "([1], 2)",
    "np.ones((2, 2, 2))",
    "np.nan",
]


def changed(node, **fields):
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def variants(node):
    match node:
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(new) for new in (value + 1, value - 1, value + 1e-4))
        case ast.UnaryOp(op=ast.USub()):
            yield node.operand
        case ast.BinOp():
            yield from (changed(node, op=new()) for new in OPERATORS.get(type(node.op), []))
            yield from (node.left, node.right)
        case ast.Compare(ops=[ast.Eq()]):
            yield changed(node, ops=[ast.NotEq()])
        case ast.Attribute(attr="T"):
            yield node.value
        case ast.Attribute(attr=attr) if attr in ATTRIBUTES:
            yield changed(node, attr=ATTRIBUTES[attr])
        case ast.Call(args=[*others, ast.Name() as last]) if ast.unparse(node.func) != "len":
            yield changed(node, args=[*others, ast.BinOp(last, ast.Sub(), ast.Constant(1))])
        case ast.Return():
            yield ast.Return(ast.UnaryOp(ast.USub(), node.value))
            yield ast.Expr(node.value)


def mutations(node):
    """Copies of `node` with one change each. Guards against bad input are not the formula."""
    yield from variants(node)
    for field, value in ast.iter_fields(node):
        if field == "test" or (isinstance(node, ast.IfExp) and field == "orelse"):
            continue
        if isinstance(node, ast.If) and isinstance(
            node.body[-1], ast.Raise | ast.Return | ast.Expr
        ):
            continue
        if isinstance(value, ast.AST):
            yield from (changed(node, **{field: new}) for new in mutations(value))
        elif isinstance(value, list):
            for i, child in enumerate(value):
                for new in mutations(child):
                    yield changed(node, **{field: [*value[:i], new, *value[i + 1 :]]})


def _function(tree):
    """The answer itself, which is the last statement of its cell."""
    return tree.body[-1]


def _parameters(tree):
    return [arg.arg for arg in _function(tree).args.args]


def _at_the_top(tree, code):
    tree.body[:0] = ast.parse(code).body


def _first(tree, code):
    _function(tree).body[:0] = ast.parse(code).body


def _wrapper(tree, rng):
    name = f"wrap{rng.randrange(10**6)}"
    _at_the_top(
        tree,
        f"def {name}(a):\n"
        f"    if isinstance(a, tuple): return tuple(map({name}, a))\n"
        "    if isinstance(a, int): return a\n"
        "    a = np.asarray(a)\n"
        f"    return {rng.choice(WRAPPINGS)}",
    )
    return lambda value: ast.Call(ast.Name(name), [value], [])


def returns_another_type(tree, rng):
    wrapped = _wrapper(tree, rng)
    for node in ast.walk(_function(tree)):
        if isinstance(node, ast.Return):
            node.value = wrapped(node.value)


def hands_over_another_type(tree, rng):
    wrapped = _wrapper(tree, rng)
    for node in ast.walk(_function(tree)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in [*_parameters(tree), "h"]:
            node.args = list(map(wrapped, node.args))


def updates_in_place(tree, rng):
    for node in ast.walk(tree):
        for i, line in enumerate(node.body if isinstance(node, ast.For | ast.While) else []):
            match line:
                case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(same), op, change)) if (
                    name == same
                ):
                    node.body[i] = ast.AugAssign(ast.Name(name), op, change)


def spoils_an_argument(tree, rng):
    """It works out the right answer, and then overwrites or shuffles an array that it was given."""
    name, inner = rng.choice(_parameters(tree)), _function(tree)
    spoil = rng.choice([f"{name}.flat[0] = 0", f"{name}[:] = {name}[::-1].copy()", f"{name} *= 2"])
    given = ", ".join(_parameters(tree))
    outer = ast.parse(
        f"def {inner.name}({given}):\n"
        f"    result = inner({given})\n"
        f"    if isinstance({name}, np.ndarray): {spoil}\n"
        "    return result"
    ).body[0]
    inner.name = "inner"
    tree.body.append(outer)


def starts_from_a_global(tree, rng):
    """An array of zeros is taken from the notebook, or else some global is changed in place."""
    _at_the_top(tree, "start = np.zeros(400)")
    for node in ast.walk(_function(tree)):
        if isinstance(node, ast.Assign) and ast.unparse(node.value).startswith("np.zeros("):
            node.value = ast.parse(f"start[:{ast.unparse(node.value.args[0])}]").body[0].value
            return
    _first(tree, "start[0] += 1")


def keeps_a_record(tree, rng):
    calls, seen = f"calls{rng.randrange(10**6)}", f"seen{rng.randrange(10**6)}"
    _at_the_top(tree, f"{calls}, {seen} = 0, {{'all': []}}\ndef note(x): {seen}['all'].append(x)")
    _first(tree, f"global {calls}\n{calls} += 1\nnote({calls})\nprint({calls})")


def draws_random_numbers(tree, rng):
    _at_the_top(tree, "generator = np.random.default_rng(5)")
    draws = ["np.random.rand()", "random.random()", "generator.random()", "np.random.seed(3)"]
    _first(tree, f"print({rng.choice([*draws, 'np.random.default_rng().random()'])})")


STYLES = [
    returns_another_type,
    returns_another_type,
    hands_over_another_type,
    updates_in_place,
    spoils_an_argument,
    starts_from_a_global,
    keeps_a_record,
    draws_random_numbers,
]


def answer(name, seed, *, slip):
    """The code of a cell that defines `name`: the model answer in one to three styles."""
    rng = random.Random(f"{name} {seed}")
    tree = ast.parse(exercises.solution(name).code)
    if slip:
        tree = copy.deepcopy(rng.choice(list(mutations(tree))))
    for style in rng.sample(STYLES, rng.randint(1, 3)):
        style(tree, rng)
    return HEADER + ast.unparse(ast.fix_missing_locations(tree))


def returning(name, value):
    return f"{HEADER}def {name}(*args):\n    return {value}"
