"""Answers as a notebook holds them, and a quick way to ask whether one passes."""

from benchmarks.checks import as_a_cell
from cs229nb import exercises
from cs229nb.exercises import checker, index


def passes(name, answer):
    """Whether a check would pass it, without the time that a diagnosis takes."""
    return checker.passes(index.find(name), answer)


def check(name, code):
    return exercises.check(name, as_a_cell(code)[name])


def found(verdict):
    """What each rule found, by the name of the rule."""
    return {finding.rule: finding.about or finding.name for finding in verdict.findings}


def pointed(verdict):
    """The kinds of edit that it names, and the code that it points to."""
    kinds, places = found(verdict).get("one_edit", ([], []))
    return [kind.name for kind in kinds], [place.part for place in places]
