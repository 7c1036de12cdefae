"""Verdicts, hints and solutions, as a notebook shows them: in HTML or Markdown, and as text."""

import ast
import html
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

# Each state has its own mark and words; colour only repeats them. Text keeps the theme's colour.
_RIGHT, _WRONG, _WAITING = "✓ Correct.", "✗ Not right yet.", "○ Waiting for your answer."
_COLOURS = {_RIGHT: "#009e73", _WRONG: "#d55e00", _WAITING: "#888888"}
_HINT_COLOUR = "#56b4e9"


class Finding(NamedTuple):
    """One thing to tell the learner, and the name of the mistake if it has one."""

    name: str
    text: str


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `check` found. `evidence` may quote the learner's code and what it printed."""

    heading: str
    findings: tuple[Finding, ...]
    evidence: str = ""

    @classmethod
    def right(cls, *remarks: Finding) -> Self:
        where = "on ordinary inputs. Worth knowing:" if remarks else "on every input tried."
        return cls(_RIGHT, (Finding("", f"Your function is right {where}"), *remarks))

    @classmethod
    def wrong(cls, *findings: Finding, evidence: str = "") -> Self:
        return cls(_WRONG, findings, evidence)

    @classmethod
    def not_attempted(cls, text: str) -> Self:
        return cls(_WAITING, (Finding("not attempted", text),))

    @property
    def passed(self) -> bool:
        """Is the answer right?"""
        return self.heading == _RIGHT

    @property
    def message(self) -> str:
        """Everything that the verdict says, as plain text."""
        return "\n".join([*(finding.text for finding in self.findings), "", self.evidence]).strip()

    @property
    def names(self) -> tuple[str, ...]:
        """The short names of the mistakes found or, for a right answer, of the remarks made."""
        return tuple(finding.name for finding in self.findings if finding.name)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self.heading} {self.message}"

    def _repr_html_(self) -> str:
        texts = [finding.text for finding in self.findings]
        return _box(self.heading, _COLOURS[self.heading], texts, self.evidence)


@dataclass(frozen=True, repr=False)
class Hint:
    """A nudge that stops short of the code."""

    message: str

    def __repr__(self) -> str:
        return f"Hint. {self.message}"

    def _repr_html_(self) -> str:
        return _box("Hint.", _HINT_COLOUR, [self.message])


@dataclass(frozen=True, repr=False)
class Solution:
    """A right answer under the exercise's name, with the imports that it needs."""

    note: str
    code: str

    @classmethod
    def of(
        cls, name: str, reference: Callable[..., Any], answer: Callable[..., Any] | None
    ) -> Self:
        """The `reference` itself, unless the exercise has a plainer `answer` to show."""
        from cs229nb import source  # It loads IPython, which a check does not need.

        function = answer or reference
        definition = source.listing(function).replace(function.__name__, name, 1)
        helpers = _helpers(function, definition)
        imports = [_import(function, helper, value) for helper, value in helpers.items()]
        own = [f"`{helper}`" for helper, value in helpers.items() if _is_ours(value)]
        leans = f" It leans on the package's {', '.join(own)}." if own else ""
        relation = "This gives the same as" if answer else "This is"
        note = f"{relation} `{reference.__module__}.{reference.__name__}`.{leans}"
        header = "\n".join(sorted(imports, key=lambda line: (line.startswith("from"), line)))
        return cls(note, f"{header}\n\n\n{definition}".lstrip())

    def __repr__(self) -> str:
        return f"{self.note}\n\n{self.code}"

    def _repr_markdown_(self) -> str:
        return f"{self.note}\n\n```python\n{self.code}\n```"


def _helpers(function: Callable[..., Any], definition: str) -> dict[str, Any]:
    """The names from its module that the function's body uses, with their values."""
    plain = inspect.unwrap(function)
    used = {node.id for node in ast.walk(ast.parse(definition)) if isinstance(node, ast.Name)}
    outside = used - {*plain.__code__.co_varnames, *plain.__code__.co_cellvars}
    return {name: plain.__globals__[name] for name in sorted(outside & plain.__globals__.keys())}


def _is_ours(value: Any) -> bool:
    return not inspect.ismodule(value) or value.__name__.startswith("cs229nb")


def _import(function: Callable[..., Any], name: str, value: Any) -> str:
    if inspect.ismodule(value):
        return f"import {name}" if value.__name__ == name else f"import {value.__name__} as {name}"
    return f"from {getattr(value, '__module__', function.__module__)} import {name}"


def _box(heading: str, colour: str, texts: list[str], evidence: str = "") -> str:
    first, *rest = (re.sub("`(.+?)`", r"<code>\1</code>", html.escape(text)) for text in texts)
    body = "".join(
        f'<p style="margin:0.3em 0">{text}</p>'
        for text in (f"<strong>{heading}</strong> {first}", *rest)
    )
    if evidence:
        wrapped = "margin:0.5em 0;padding:0.4em;white-space:pre-wrap;word-break:normal"
        body += f'<pre style="{wrapped}">{html.escape(evidence)}</pre>'
    style = f"border-left:4px solid {colour};background:{colour}1a;padding:0.3em 0.9em"
    return f'<div style="{style}">{body}</div>'
