"""Every small change to a solution's formula is rejected, unless it provably changes nothing."""

import ast
import inspect

import pytest
from exercises.cells import passes
from exercises.generated import mutations

from cs229nb import source
from cs229nb.exercises.catalogue.contents import EXERCISES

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
