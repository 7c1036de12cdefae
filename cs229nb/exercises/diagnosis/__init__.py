"""Why an answer has not passed. A rule says only what an experiment has shown, or nothing."""

import enum
from collections.abc import Callable
from typing import NamedTuple

from cs229nb.attempts import limits
from cs229nb.exercises.diagnosis import (
    arguments,
    conduct,
    exceptions,
    listed,
    relations,
    repair,
    variables,
)
from cs229nb.exercises.diagnosis.inquiry import Inquiry
from cs229nb.exercises.display import Finding, Verdict


class Part(enum.Flag):
    """The parts of a verdict, in their order."""

    HARM = enum.auto()  # that it does to its arguments
    WHAT = enum.auto()  # is wrong
    HOW = enum.auto()  # the result differs
    WHERE = enum.auto()  # to look
    EVIDENCE = enum.auto()


class Rule(NamedTuple):
    """It is tried only if no earlier rule has settled any of the parts that it would."""

    find: Callable[[Inquiry], list[Finding]]
    settles: Part


HARM, WHAT, HOW, WHERE, EVIDENCE = Part
RULES = (
    Rule(arguments.wrong_parameters, HARM | WHAT | HOW | WHERE | EVIDENCE),
    Rule(conduct.forbidden_call, WHAT | HOW | WHERE | EVIDENCE),
    Rule(conduct.asks_for_input, WHAT | HOW | WHERE | EVIDENCE),
    Rule(arguments.spoilt_argument, HARM),
    Rule(conduct.never_ends, WHAT | HOW),
    Rule(conduct.judges_objection, WHAT | HOW),
    Rule(conduct.two_answers, WHAT | HOW),
    Rule(arguments.otherwise_right, WHAT | HOW | EVIDENCE),
    Rule(listed.mistake_in_a_formula, WHAT | HOW | WHERE | EVIDENCE),
    Rule(listed.mistake_in_an_algorithm, WHAT | HOW | EVIDENCE),
    Rule(repair.one_edit, WHERE),
    Rule(listed.two_mistakes, WHAT | HOW | WHERE | EVIDENCE),
    Rule(relations.relation, HOW),
    Rule(listed.edge, WHAT),
    Rule(listed.symptom, WHAT),
    Rule(exceptions.unusable_result, WHAT),
    Rule(conduct.differs, WHAT),
    Rule(variables.stray_variables, WHERE),
    Rule(exceptions.star_on_the_line, WHERE),
    Rule(variables.failing_input, EVIDENCE),
)


def of(inquiry: Inquiry, *, searching: bool = True) -> Verdict:
    """The verdict from all the rules or, if not `searching`, from all but the slow one."""
    said: dict[Part, list[Finding]] = {}
    with limits.watched() as watch:
        watch.stopped = inquiry.outcome.watch.stopped  # It is not left to run that long again.
        for find, settles in RULES:
            is_open = not any(part in said for part in settles)
            if is_open and (searching or find is not repair.one_edit) and (found := find(inquiry)):
                first, *rest = settles
                said[first] = [finding._replace(rule=find.__name__) for finding in found]
                said |= {part: [] for part in rest}
    shown = "\n\n".join(each.text for each in said.get(EVIDENCE, []))
    findings = [each for part in (HARM, WHAT, HOW, WHERE) for each in said.get(part, [])]
    return Verdict.wrong(*findings, evidence=shown)
