"""Hold a numeric question to numbers that a test has worked out for itself."""

import pytest

from cs229nb import exercises
from cs229nb.exercises.catalogue.contents import QUESTIONS


def assert_numbers(name, right, wrong):
    """`wrong` lists the foreseen wrong numbers, in the question's order."""
    question = QUESTIONS[name]
    assert [question.right, *question.wrong] == pytest.approx([right, *wrong], rel=2e-3)


def assert_replies(name, right, *slips):
    """`right` passes, and the `slips`, in any order, draw every reply that the question has."""
    assert exercises.answer(name, right).passed
    replies = {exercises.answer(name, slip).message for slip in slips}
    assert replies == set(QUESTIONS[name].wrong.values())
