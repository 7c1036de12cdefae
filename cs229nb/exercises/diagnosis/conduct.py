"""What an answer does when it is called, whatever its numbers are."""

from cs229nb import attempts
from cs229nb.attempts.errors import AskedForInput
from cs229nb.exercises.diagnosis.inquiry import Inquiry
from cs229nb.exercises.display import Finding


def forbidden_call(inquiry: Inquiry) -> list[Finding]:
    used = inquiry.exercise.uses_forbidden(inquiry.outcome.watch)[:1]
    text = "It calls the package's `{}`. The task here is to write that yourself."
    return [Finding("not your own", text.format(name), name) for name in used]


def asks_for_input(inquiry: Inquiry) -> list[Finding]:
    error = inquiry.outcome.failed and inquiry.outcome.failed.error
    return [Finding("asks for input", str(error))] if isinstance(error, AskedForInput) else []


def never_ends(inquiry: Inquiry) -> list[Finding]:
    return [Finding("too slow", attempts.ENDLESS)] if inquiry.outcome.watch.stopped else []


def judges_objection(inquiry: Inquiry) -> list[Finding]:
    judged = inquiry.outcome.judged
    return [] if judged is None or judged.passed else list(judged.findings)


def two_answers(inquiry: Inquiry) -> list[Finding]:
    """Does the same input give another answer the second time?"""
    if not (failed := inquiry.outcome.failed):
        return []
    results = [failed.got, *(trial.got for trial in inquiry.attempt([failed.case] * 2))]
    numbers = [got for got in results if got is not None]
    if all(inquiry.exercise.tolerance.close(got, numbers[0]) for got in numbers):
        return []
    text = (
        "The same input gives a different answer each time. Does the function change something "
        "that is kept outside it, such as a running total, or is something in it random?"
    )
    return [Finding("accumulator not reset", text)]


def differs(inquiry: Inquiry) -> list[Finding]:
    """What is left to say when no rule knows more."""
    if any(trial.fair for trial in inquiry.usual or inquiry.all_sizes):
        text = "Your function is right on some inputs, but not on this one."
        return [Finding("", text, "partly")]
    return [Finding("", "Your function does not give the expected answer on this input.")]
