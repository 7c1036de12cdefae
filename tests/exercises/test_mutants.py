"""Every small change to a solution's formula is rejected, unless it provably changes nothing."""

import ast
import copy
import inspect

import pytest
from exercises.cells import passes

from cs229nb import source
from cs229nb.exercises.catalogue.contents import EXERCISES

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

# Mutated lines that still give a right answer, each with its proof.
EQUIVALENT = {
    "distances = [np.mean((x - centre) ** 2, axis=1) for centre in centres]": "The same nearest.",
    "rows = np.random.default_rng(1).permutation(m)": "Any seed will do.",
    "rng = np.random.default_rng(1)": "Any seed will do.",
    "theta, steps = (np.zeros(X.shape[1]), 1)": "The count may be out by one.",
    "theta, steps = (np.zeros(X.shape[1]), -1)": "The count may be out by one.",
    "for _ in range(49):": "Newton's method has stopped long before.",
    "for _ in range(51):": "Newton's method has stopped long before.",
    "P[0, 0] = 0.0001": "It moves θ by less than a stopping rule may.",
}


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


@pytest.mark.parametrize("name", EXERCISES)
def test_mutated_solutions_are_rejected(name):
    reference = inspect.unwrap(EXERCISES[name].answer or EXERCISES[name].reference)
    tree = ast.parse(source.listing(reference))
    original = ast.unparse(tree).splitlines()
    mutants = [ast.unparse(mutant) for mutant in mutations(tree)]
    assert len(mutants) >= 5
    survivors = set()
    for mutant in mutants:
        namespace = dict(reference.__globals__)
        exec(mutant, namespace)
        if passes(name, namespace[reference.__name__]):
            survivors |= {line.strip() for line in mutant.splitlines() if line not in original}
    assert survivors <= EQUIVALENT.keys()
