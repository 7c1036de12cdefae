"""Judge an answer by what it does, where many results are right."""

import functools
from collections.abc import Callable
from typing import Any

from cs229nb import attempts
from cs229nb.exercises import evidence
from cs229nb.exercises.diagnosis import exceptions
from cs229nb.exercises.display import Finding, Verdict
from cs229nb.exercises.trials import Function


class FlawError(Exception):
    """Something that no right answer does, with the lines and the values that show it."""

    def __init__(self, name: str, message: str, /, *lines: str, **shown: Any) -> None:
        self.finding = Finding(name, message)
        self.lines = [*lines, *(evidence.labelled(f"{k} = ", value) for k, value in shown.items())]


def verdict(examine: Function, *args: Any, context: Callable[[], list[str]] = list) -> Verdict:
    """A pass, with any remarks that `examine(*args)` returns, unless it raises.

    `context` then gives the start of the evidence.
    """
    try:
        remarks = examine(*args) or []
    except attempts.NotAttempted as error:
        return Verdict.not_attempted(str(error))
    except attempts.AttemptError as error:
        finding, lines = exceptions.describe(error), [evidence.exception(error), *context()]
    except FlawError as flaw:
        finding, lines = flaw.finding, [*context(), *flaw.lines]
    else:
        return Verdict.right(*remarks)
    return Verdict.wrong(finding, evidence="\n".join(lines).strip())


def judge_by(examine: Callable[[Function], list[Finding] | None]) -> Callable[[Function], Verdict]:
    """A judge that passes any answer in which `examine` finds no flaw."""
    return functools.partial(verdict, examine)
