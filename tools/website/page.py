"""One chapter as files: its page, its pictures, its frames and its notebook."""

import base64
import io
import itertools
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

import jinja2
from matplotlib.image import imread
from nbformat import NotebookNode

from cs229nb import exercises
from cs229nb.live.scene import asset
from tools.website import SiteError, course
from tools.website.course import Chapter, Job
from tools.website.frames import Drawn
from tools.website.prose import Prose, address, highlighted

HERE = Path(__file__).parent
CHECK = re.compile(r'^exercises\.check\(\s*"(\w+)"', re.MULTILINE)
Files = dict[PurePosixPath, bytes]

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(HERE / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def _part(name: str, **values: Any) -> str:
    return str(getattr(_templates.get_template("parts.html").module, name)(**values))


def shared_files() -> Files:
    """Styles, scripts and the font. The view script is the notebooks' own, less its `export`."""
    files = {PurePosixPath("assets", p.name): p.read_bytes() for p in (HERE / "assets").iterdir()}
    view = re.sub(r"(?m)^export ", "", asset("view.js"))  # file:// does not allow modules
    return files | {PurePosixPath("assets/view.js"): view.encode()}


def _alt(output: NotebookNode) -> str | None:
    return output.get("metadata", {}).get("image/png", {}).get("alt")


class Page:
    """`figures` has the chapter's live figures in order; with None for frames, only a still."""

    def __init__(
        self,
        chapter: Chapter,
        chapters: Sequence[Chapter],
        figures: Sequence[tuple[Job, Drawn | None]],
    ) -> None:
        self.chapter, self.chapters = chapter, chapters
        self._waiting = list(figures)
        self._prose = Prose(chapter, {other.name: other.page for other in chapters})
        self._files: Files = {chapter.name: chapter.source.read_bytes()}

    def files(self) -> Files:
        body: list[str] = []
        for index, cell in enumerate(course.cells(self.chapter.source)):
            try:
                body += self._cell(index, cell)
            except SiteError as error:
                raise SiteError(f"{self.chapter.source}, cell {index}: {error}") from None
        place = self.chapters.index(self.chapter)
        text = _templates.get_template("page.html").render(
            chapter=self.chapter,
            parts=itertools.groupby(self.chapters, key=lambda chapter: chapter.part),
            home=self.chapters[0],
            previous=self.chapters[place - 1] if place else None,
            next=self.chapters[place + 1] if place + 1 < len(self.chapters) else None,
            sections=self._prose.sections,
            body="\n".join(body),
            link=lambda target: address(PurePosixPath(target), self.chapter.page),
        )
        return self._files | {self.chapter.page: text.encode()}

    def _store(self, name: str, content: bytes) -> str:
        path = "figures" / self.chapter.name.with_suffix("") / name
        self._files[path] = content
        return address(path, self.chapter.page)

    def _cell(self, index: int, cell: NotebookNode) -> Iterator[str]:
        if cell.cell_type == "markdown":
            yield self._prose.render(cell.source)
        elif cell.cell_type == "code" and cell.source.strip():
            yield highlighted(cell.source)
            exercise = CHECK.search(cell.source)
            if not (exercise and "raise NotImplementedError" in cell.source):
                for number, output in enumerate(cell.outputs):
                    yield self._output(index, f"{index}-{number}", output)
            if exercise:
                solution = self._prose.render(exercises.solution(exercise[1])._repr_markdown_())
                hint = exercises.hint(exercise[1])._repr_html_()
                yield _part("exercise", hint=hint, solution=solution)
        if self._waiting and self._waiting[0][0].cell == index:
            raise SiteError(
                "the stored output is not what its figure now shows. "
                "Run the notebook and save it, or run tools/refresh.py."
            )

    def _output(self, cell: int, name: str, output: NotebookNode) -> str:
        data = output.get("data", {})
        if "image/png" in data:
            return self._picture(cell, name, output)
        if "text/html" in data:
            return _part("rich", html=data["text/html"])
        if "text/markdown" in data:
            return _part("rich", html=self._prose.render(data["text/markdown"]))
        if output.output_type == "error":
            return _part("printed", text=f"{output.ename}: {output.evalue}")
        return _part("printed", text=output.get("text") or data.get("text/plain", ""))

    def _picture(self, cell: int, name: str, output: NotebookNode) -> str:
        png = base64.b64decode(output.data["image/png"])
        height, width = imread(io.BytesIO(png)).shape[:2]
        shown = output.metadata.get("image/png", {}).get("width", width)
        still = _part(
            "still",
            source=self._store(f"{name}.png", png),
            alt=_alt(output) or output.data.get("text/plain", ""),
            width=shown,
            height=round(height * shown / width),
        )
        job = self._waiting[0][0] if self._waiting else None
        if not (job and (job.cell, job.caption) == (cell, _alt(output))):
            return still
        if (drawn := self._waiting.pop(0)[1]) is None:
            return still
        script = f"document.currentScript.packed = {json.dumps(drawn.packed)};\n"
        return _part(
            "live",
            id=f"figure-{name}",
            figure=drawn,
            still=still,
            frames=self._store(f"{name}.js", script.encode()),
        )
