"""What a learner has passed and tried, read from the verdicts in their saved notebooks."""

import functools
import html
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import quote

from cs229nb import bundled
from cs229nb._notebook import folder as _folder
from cs229nb._types import PlainError
from cs229nb.exercises import index
from cs229nb.exercises.display import COLOURS, TASK, State

_DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError)
_MARKS = {state.value: state for state in State}


class Page(NamedTuple):
    """A notebook, and the names of the tasks that it is the first to set. So a copy has none."""

    path: Path
    title: str
    tasks: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Progress:
    """`passed`, `tried` and `untouched` hold names, in the order of the course."""

    pages: tuple[Page, ...]
    states: dict[str, State]
    damaged: tuple[str, ...]

    @classmethod
    def of(cls, folder: Path) -> Self:
        if not _folder.notebooks(folder):
            raise PlainError(f"There is no notebook in {folder}. Give the folder of your course.")
        try:
            contents = _prose(_cells(folder / _folder.HOME))
        except _DAMAGE:
            contents = _prose(_cells(bundled.folder("notebooks") / _folder.HOME))
        pages: list[Page] = []
        damaged = []
        states: dict[str, State] = {}
        for path in _folder.in_order(folder, contents):
            try:
                cells = _cells(path)
                title = re.search("(?m)^# +(.+)", _prose(cells))
                found = [each for cell in cells for each in _verdicts(cell)]
            except _DAMAGE:
                damaged.append(path.relative_to(folder).as_posix())
                continue
            if path.name == _folder.HOME:  # It only borrows an exercise, to show a wrong answer.
                states |= {name: state for name, state in found if state is State.RIGHT}
                continue
            for name, state in found:
                states[name] = max(state, states.get(name, state), key=list(State).index)
            listed = {name for page in pages for name in page.tasks}
            if tasks := tuple(name for name in dict(found) if name not in listed):
                pages.append(Page(path, title[1] if title else path.stem, tasks))
        return cls(tuple(pages), states, tuple(damaged))

    @property
    def passed(self) -> list[str]:
        return self._that_are(State.RIGHT)

    @property
    def tried(self) -> list[str]:
        return self._that_are(State.WRONG)

    @property
    def untouched(self) -> list[str]:
        return self._that_are(State.WAITING)

    def _that_are(self, state: State, page: Page | None = None) -> list[str]:
        return [
            name for name in (page.tasks if page else self.states) if self.states[name] is state
        ]

    @property
    def next(self) -> Page | None:
        """The first unfinished notebook, from the furthest one in which something is passed."""
        done = [len(self._that_are(State.RIGHT, page)) for page in self.pages]
        start = max((i for i, count in enumerate(done) if count), default=0)
        onward = [*range(start, len(done)), *range(start)]
        return next((self.pages[i] for i in onward if done[i] < len(self.pages[i].tasks)), None)

    def _notes(self) -> list[str]:
        total = f"{len(self.passed)} of {len(self.states)} passed, {len(self.tried)} more tried."
        return [total, *(f"{name} cannot be read, and is skipped." for name in self.damaged)]

    def __repr__(self) -> str:
        lines = self._notes()
        for page in self.pages:
            marks = "".join(self.states[name].value for name in page.tasks)
            tried = ", ".join(self._that_are(State.WRONG, page))
            lines.append(f"{marks}  {page.title}" + (f" (tried: {tried})" if tried else ""))
        return "\n".join([*lines, *([f"Next: {self.next.title}"] if self.next else [])])

    def _repr_html_(self) -> str:
        total, *damaged = map(html.escape, self._notes())
        onward = f" Next: {_link(self.next)}" if self.next else ""
        rows = "".join(map(self._row, self.pages))
        key = "✓ passed, ✗ tried, ○ untouched. Save a notebook, and run this again, to count it."
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><strong>{total}</strong>{onward}</p>'
            + "".join(f"<p>{line}</p>" for line in damaged)
            + f'<table style="margin-left:0">{rows}</table><p>{key}</p></div>'
        )

    def _row(self, page: Page) -> str:
        marks = " ".join(_mark(name, self.states[name]) for name in page.tasks)
        tried = html.escape(", ".join(self._that_are(State.WRONG, page)))
        cells = [_link(page), marks, f"tried: {tried}" if tried else ""]
        return "<tr>" + "".join(f'<td style="text-align:left">{c}</td>' for c in cells) + "</tr>"


def course_folder() -> Path:
    """The nearest folder with a course, from the current one up; or else the current one."""
    return next(bundled.enclosing_courses(), Path.cwd())


def _mark(name: str, state: State) -> str:
    return f'<span title="{html.escape(name)}" style="color:{COLOURS[state]}">{state.value}</span>'


def _link(page: Page) -> str:
    try:
        address = Path(os.path.relpath(page.path)).as_posix()
    except ValueError:  # It is on another drive.
        return html.escape(page.title)
    return f'<a href="{quote(address)}">{html.escape(page.title)}</a>'


def _cells(path: Path) -> list[dict[str, Any]]:
    return list(json.loads(path.read_bytes())["cells"])


def _text(lines: str | list[str]) -> str:
    return "".join(lines)


def _prose(cells: list[dict[str, Any]]) -> str:
    return "\n".join(_text(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


@functools.cache
def _as_shipped() -> frozenset[str]:
    """The source of every cell of the course."""
    paths = _folder.notebooks(bundled.folder("notebooks"))
    return frozenset(_text(cell["source"]) for path in paths for cell in _cells(path))


def _verdicts(cell: dict[str, Any]) -> Iterator[tuple[str, State]]:
    """Each task that the cell sets, and then what its outputs say of it."""
    code = _text(cell["source"]) if cell["cell_type"] == "code" else ""
    called = _folder.TASK_CALL.findall(re.sub("#.*", "", code))
    named = [name for name in called if name in index.tasks()]
    yield from ((name, State.WAITING) for name in named)
    for output in cell.get("outputs", []):
        # A printed verdict, and one that 0.1.0 saved, does not carry its task's name.
        name = output.get("metadata", {}).get(TASK) or (named[-1] if len(set(named)) == 1 else "")
        text = _text(output.get("data", {}).get("text/plain") or output.get("text", ""))
        state = State.WRONG if output["output_type"] == "error" else _MARKS.get(text[:1])
        if name and state:  # A bug that is shipped for mending is not yet an attempt.
            yield name, State.WAITING if state is State.WRONG and code in _as_shipped() else state
