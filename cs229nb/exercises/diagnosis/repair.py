"""Point to the place in a wrong answer where one small change makes it pass.

This is an experiment: each changed copy is run, and must pass the whole check. The search has a
fixed amount of effort to spend, so it finds the same on every machine.
"""

import ast
import itertools
import linecache
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from cs229nb import source
from cs229nb.attempts import private
from cs229nb.exercises.diagnosis import edits
from cs229nb.exercises.diagnosis.edits import Edit, Kind
from cs229nb.exercises.diagnosis.inquiry import Inquiry
from cs229nb.exercises.display import Finding
from cs229nb.exercises.passing import Outcome, assess

# In the units of `Watch.effort`: for a formula, and for a whole algorithm.
EFFORT = {False: 8_500, True: 100_000}
_FIRST_LOOK = 2_500  # An edit that sets a loop running on is dropped after this much.
_A_COPY = 20
_MOST_LINES, _MOST_KINDS = 3, 2
_LONGEST_QUOTE = 60
_RANKS = {kind: rank for rank, kind in enumerate(Kind)}


class Place(NamedTuple):
    """A line of one of the learner's functions, and the part of it that is meant."""

    function: str
    number: int
    line: str
    part: str


class _Editable:
    """One of the learner's functions, as a tree in which each statement has one line of its own."""

    def __init__(
        self, function: FunctionType, tree: source.Definition, lines: Iterator[int]
    ) -> None:
        self.code, self.tree = function.__code__, tree
        nodes: list[Any] = [node for node in ast.walk(tree) if hasattr(node, "lineno")]
        self.effort = _A_COPY + len(nodes) // 3
        self._spans = {node: ast.copy_location(ast.Pass(), node) for node in nodes}
        for statement in (node for node in nodes if node is tree or isinstance(node, ast.stmt)):
            line = next(lines)
            for node in self._spans.keys() & ast.walk(statement):  # Operators are shared by all.
                vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
        vars(tree).update(name="edited", decorator_list=[])
        # The function around it lets it keep the variables that it shares with the one it is in.
        self._module = ast.parse(f"def around({', '.join(self.code.co_freevars)}): pass")
        statement = ast.Expr(tree) if isinstance(tree, ast.Lambda) else tree
        vars(self._module.body[0]).update(body=[ast.copy_location(statement, tree)])

    def compiled(self) -> CodeType:
        code = compile(self._module, "<edited>", "exec")
        for _ in ("around", "edited"):
            code = [each for each in code.co_consts if isinstance(each, CodeType)][-1]
        return code

    def place(self, edit: Edit) -> Place:
        """A name or a number is quoted with what stands round it."""
        lines = linecache.getlines(self.code.co_filename)
        is_bare = isinstance(edit.place, ast.Name | ast.Constant)
        span = self._spans.get(edit.node if is_bare else edit.place, self._spans[edit.place])
        number = self._spans[edit.place].lineno
        line, part = lines[number - 1].strip(), ast.get_source_segment("".join(lines), span) or ""
        is_short = part in line and len(part) < _LONGEST_QUOTE
        return Place(self.code.co_name, number, line, part if is_short else line)


class _Search:
    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry, lines = inquiry, itertools.count(1)
        # Most edits fail on the smallest case, and most others where the answer itself first fails.
        trials = inquiry.outcome.trials
        self.first = [trials[0].case, trials[-1].case] if len(trials) > 1 else []
        self.left = EFFORT[inquiry.exercise.whole] - inquiry.outcome.watch.effort
        self.parts = [
            _Editable(function, tree, lines)
            for function in private.functions_in(inquiry.original)
            if (tree := source.definition_of(function))
        ]
        self.unedited = {part.code: part.compiled() for part in self.parts}

    def outcome(self, codes: dict[CodeType, CodeType]) -> Outcome:
        copy = private.fresh(self.inquiry.original, self.unedited | codes, **{edits.HERE: edits})
        outcome = assess(self.inquiry.exercise, copy, self.first, self.left, _FIRST_LOOK)
        self.left -= outcome.watch.effort
        return outcome

    def mends(self, part: _Editable, edit: Edit, before: Outcome) -> bool:
        """An edit that keeps a line from running any more hides the slip, and does not mend it."""
        self.left -= part.effort
        try:
            with edit.made():
                code = part.compiled()
        except (SyntaxError, ValueError):
            return False
        outcome = self.outcome({part.code: code})
        return outcome.passed and before.watch.lines <= outcome.watch.lines

    def run(self) -> tuple[list[Kind], list[Place]]:
        """Every place where an edit mends it, and the kinds of those edits if all are known."""
        if self.left <= 0 or not self.parts or (before := self.outcome({})).passed:
            return [], []  # If the unedited copy passes, the text is no longer this function's.
        waiting = [
            (edit, part)
            for part in self.parts
            for edit in edits.of(part.tree)
            if edit.place.lineno in before.watch.lines or edit.kind is Kind.INDENT
        ]
        waiting.sort(key=lambda each: _RANKS[each[0].kind])
        kinds, places, lines = {}, set(), set()
        while waiting and self.left > 0:
            edit, part = waiting.pop(0)
            if self.mends(part, edit, before):
                kinds[edit.kind] = True
                places.add(part.place(edit))
                lines.add(edit.place.lineno)
                if edit.kind in edits.TELLING and len(kinds) == 1:
                    waiting = [each for each in waiting if each[0].kind is edit.kind]
                waiting.sort(key=lambda each: each[0].place.lineno not in lines)
        is_unsure = any(edit.place.lineno in lines for edit, _ in waiting)
        return [] if is_unsure or len(kinds) > _MOST_KINDS else list(kinds), sorted(places)


def one_edit(inquiry: Inquiry) -> list[Finding]:
    """An edit may cancel a slip that is made elsewhere, so every line that has one is named."""
    kinds, places = _Search(inquiry).run()
    own = getattr(inquiry.original, "__name__", "")
    quoted = dict.fromkeys(
        f"`{place.part if len(places) == 1 else place.line}`, on line {place.number}"
        + ("" if place.function in (own, "<lambda>") else f" (in `{place.function}`)")
        for place in places
    )
    if not 0 < len(quoted) <= _MOST_LINES:
        return []
    advice = ": " + ", or ".join(kind.words for kind in kinds) if kinds else ""
    text = f"One small change to {', or to '.join(quoted)}, makes it right{advice}."
    return [Finding(kinds[0].mistake if kinds else "", text, (kinds, places))]
