"""Hold a question, as its notebook asks it, to what a test has worked out for itself."""

import re

import pytest
from prose import Prose, plain, quoted

from cs229nb import exercises
from cs229nb.exercises.catalogue.contents import QUESTIONS


class Asked:
    """Call it, as you would the notebook's Prose, to quote from this one question."""

    def __init__(self, prose, name):
        self.name, self.question = name, QUESTIONS[name]
        call = f'exercises.answer("{name}"'
        (place,) = (i for i, cell in enumerate(prose.cells) if cell.source.startswith(call))
        self.markdown = prose.cells[place - 1].source.rpartition("### ")[2]

    def __call__(self, quote):
        __tracebackhide__ = True
        Prose.readings += 1
        return quoted(self.markdown, quote, f"the question {self.name}")

    def letter(self, words):
        """The letter of the one choice that has these words."""
        self(words)
        choices = re.findall(r"(?m)^- \*\*(\w)\.\*\* (.*)", self.markdown)
        (letter,) = (letter for letter, choice in choices if plain(words) in plain(choice))
        return letter

    def passes(self, answer):
        return exercises.answer(self.name, answer).passed

    def assert_choice(self, words):
        assert self.passes(self.letter(words)), f"“{words}” is not the right choice"

    def assert_numbers(self, right, wrong, rel=1e-6):
        """`wrong` lists the foreseen wrong numbers, in the question's order."""
        foreseen, worked = [self.question.right, *self.question.wrong], [right, *wrong]
        assert foreseen == pytest.approx(worked, rel=rel), f"{foreseen} is not {worked}"

    def assert_findings(self, right, slips):
        """`right` passes, and the `slips`, in any order, draw every finding of the question."""
        assert self.passes(right), f"{right} does not pass"
        drawn = {exercises.answer(self.name, slip).names for slip in slips}
        assert drawn == {(str(wrong),) for wrong in self.question.wrong}, f"{slips} draw {drawn}"
