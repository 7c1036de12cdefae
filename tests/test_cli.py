"""The `cs229nb` command: the learner's copy of the course, and the server that it starts."""

import errno
import io
import json
import os
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest

from cs229nb import bundled
from cs229nb.app import cli, server
from tools import lab

COURSE = {"start_here.ipynb": "start", "lecture2/1.ipynb": "one", "lecture2/2.ipynb": "two"}


def notebook_of(text):
    return nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(text)]))


def contents(folder):
    """Each file's text; for a notebook, that of its one cell."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    texts = {path.relative_to(folder).as_posix(): path.read_text() for path in files}
    return {
        name: nbformat.reads(text, 4).cells[0].source if text.startswith("{") else text
        for name, text in texts.items()
    }


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty working folder, with a small course standing in for the shipped one."""
    shipped = tmp_path / ".venv/notebooks"
    for name, text in (COURSE | {"lecture2/.ipynb_checkpoints/1-checkpoint.ipynb": "old"}).items():
        (shipped / name).parent.mkdir(parents=True, exist_ok=True)
        (shipped / name).write_text(notebook_of(text))
        (shipped / name).chmod(0o444)
    monkeypatch.setattr(bundled, "folder", lambda name: shipped)
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    return Path.cwd()


def test_it_copies_editable_notebooks_and_no_checkpoints(home, capsys):
    cli.main(["--copy-only"])
    assert contents(home / "cs229-course") == COURSE
    assert (home / "cs229-course/start_here.ipynb").stat().st_mode & 0o200
    assert "3 copied, 0 kept" in capsys.readouterr().out


def test_it_restores_what_is_missing_and_overwrites_nothing(home, capsys):
    folder = home / "my cours é/deep"
    cli.main([str(folder), "--copy-only"])
    mine = {"start_here.ipynb": "", "lecture2/1.ipynb": "my edits", "notes.txt": "mine"}
    for name, text in mine.items():
        (folder / name).write_text(text)
    (folder / "lecture2/2.ipynb").unlink()
    cli.main(["--copy-only", str(folder)])
    assert contents(folder) == COURSE | mine
    assert "1 copied, 2 kept" in capsys.readouterr().out


def test_a_full_disk_leaves_no_half_notebook(home, monkeypatch):
    def fill_up(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill_up)
        with pytest.raises(SystemExit, match="No space left on device"):
            cli.main(["--copy-only"])
    assert contents(home) == {}
    cli.main(["--copy-only"])
    assert contents(home / "cs229-course") == COURSE


@pytest.mark.parametrize(("file", "folder"), [("a", "a"), ("a", "a/b"), ("lecture2", ".")])
def test_a_file_in_place_of_a_folder_is_named_and_kept(home, file, folder):
    (home / file).write_text("mine")
    with pytest.raises(SystemExit, match=f"{file} is a file, not a folder"):
        cli.main([folder])
    assert contents(home) == {file: "mine"}


def test_an_unwritable_folder_is_refused(home, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # No permission bit would stop root.
    with pytest.raises(SystemExit, match="do not have permission to write"):
        cli.main([])


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ("", "cs229-course", ""),
        ("--port 9999", "cs229-course", "--port 9999"),
        (
            "--ServerApp.port 9999 --no-browser",
            "cs229-course",
            "--ServerApp.port 9999 --no-browser",
        ),
        ("mine --port 9999", "mine", "--port 9999"),
        ("--port 9999 mine", "mine", "--port 9999"),
        ("--port=9999 mine", "mine", "--port=9999"),
        ("--no-browser mine -y", "mine", "--no-browser -y"),
        ("-y 2027", "2027", "-y"),
        ("--port_retries 0 mine", "mine", "--port_retries 0"),
        ("--preferred-dir lecture2 mine", "mine", "--preferred-dir lecture2"),
    ],
)
def test_other_options_go_to_jupyterlab(home, monkeypatch, words, folder, options):
    started = []
    monkeypatch.setattr(server, "serve", lambda *arguments: started.append(arguments))
    cli.main(words.split())
    assert started == [(home / folder, options.split())]
    assert os.listdir(home) == [folder]


@pytest.mark.parametrize(
    ("words", "message"),
    [("my course", "one FOLDER, not 2: my, course"), ("--notebook-dir x", "opens in FOLDER")],
)
def test_a_second_folder_is_refused(home, capsys, words, message):
    with pytest.raises(SystemExit):
        cli.main(words.split())
    assert message in capsys.readouterr().err
    assert os.listdir(home) == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--copy_only mine", "no option --copy_only. Did you mean --copy-only?"),
        ("-copy-only mine", "Did you mean --copy-only?"),
        ("mine --Update", "Did you mean --update?"),
        ("--upgrade mine", "no option --upgrade."),
        ("--no-browzer mine", "Did you mean --no-browser?"),
        ("--zzz=1", "no option --zzz=1."),
    ],
)
def test_a_mistyped_option_is_refused_and_swallows_no_folder(home, capsys, words, message):
    with pytest.raises(SystemExit):
        cli.main(words.split())
    assert message in capsys.readouterr().err
    assert os.listdir(home) == []


@pytest.mark.parametrize("inside", ["mine", "mine/lecture2"])
@pytest.mark.parametrize("words", [[], ["mine"], ["mine/"]])
def test_inside_a_course_it_makes_no_second_one(home, monkeypatch, capsys, inside, words):
    cli.main(["mine", "--copy-only"])
    monkeypatch.chdir(inside)
    cli.main([*words, "--copy-only"])
    assert contents(home / "mine") == COURSE
    assert f"in {home / 'mine'} (0 copied" in capsys.readouterr().out


def test_a_course_that_is_already_inside_another_is_still_the_one_opened(home, capsys):
    for folder in ("cs229-course", "."):
        cli.main([folder, "--copy-only"])
    capsys.readouterr()
    cli.main(["--copy-only"])
    assert f"in {home / 'cs229-course'} (0 copied" in capsys.readouterr().out


def test_one_stray_notebook_does_not_make_a_course(home):
    (home / "start_here.ipynb").write_text("downloaded")
    cli.main(["--copy-only"])
    assert sorted(os.listdir(home)) == ["cs229-course", "start_here.ipynb"]


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_name_that_the_console_cannot_show_is_escaped(home, monkeypatch, encoding):
    console = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    monkeypatch.setattr(sys, "stdout", console)
    for option in ("--copy-only", "--update"):
        cli.main(["日本", option])
    assert contents(home / "日本").items() >= COURSE.items()
    assert console.buffer.getvalue().count(rb"\u65e5\u672c") == 2


def test_what_a_killed_copy_left_is_removed_and_nothing_else(home):
    (home / "mine/lecture2").mkdir(parents=True)
    mine = {"film.part": "mine", ".notes.ipynb.12.part": "mine", "start_here.ipynb": "mine"}
    left = {".start_here.ipynb.77.part": "sta", "lecture2/.1.ipynb.4242.part": "o"}
    for name, text in (mine | left).items():
        (home / "mine" / name).write_text(text)
    cli.main(["mine", "--copy-only"])
    assert contents(home / "mine") == COURSE | mine


def test_updating_a_folder_with_no_course_makes_none(home):
    with pytest.raises(SystemExit, match="there is no course in"):
        cli.main(["mistyped", "--update"])
    assert os.listdir(home) == []


@pytest.mark.parametrize("typed", ["", "mine", "mine --copy-only", "--port 9999 mine --no-browser"])
def test_the_advice_to_repeat_the_command_works_whatever_it_was(home, typed, monkeypatch, capsys):
    """`cs229nb` need not be on PATH, so the advice names no program."""
    monkeypatch.setattr(server, "serve", lambda *_: None)
    cli.main(typed.split())
    shipped = bundled.folder("notebooks") / "start_here.ipynb"
    shipped.chmod(0o644)
    shipped.write_text(shipped.read_text().replace('"start"', '"a newer start"'))
    cli.main(typed.split())
    assert "run the same command with --update at its end" in capsys.readouterr().out
    cli.main([*typed.split(), "--update"])
    assert "run the same command without --update" in capsys.readouterr().out
    (folder,) = home.iterdir()
    assert contents(folder)["start_here.ipynb"] == "a newer start"


def test_copying_imports_nothing_heavy(tmp_path):
    code = "import sys, cs229nb.app.cli as c; c.main(['--copy-only']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert not {"jupyterlab", "numpy", "matplotlib"} & set(modules.split())


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """The real command, for a user whose "python3" kernel belongs to another environment."""
    theirs = tmp_path_factory.mktemp("jupyter")
    for name in ("python3", "julia"):
        (theirs / "kernels" / name).mkdir(parents=True)
        spec = {"argv": ["elsewhere"], "display_name": name, "language": name}
        (theirs / "kernels" / name / "kernel.json").write_text(json.dumps(spec))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(theirs))
        with lab.serve(options=[]) as started:
            yield started


def ask(running, path, method="GET", body=None, token=True):
    connection = HTTPConnection(urlsplit(running.url).netloc, timeout=lab.PATIENCE)
    headers = {"Authorization": f"token {running.token}"} if token else {}
    connection.request(method, path, body and json.dumps(body), headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def test_the_server_needs_its_token_and_listens_on_loopback(running):
    assert ask(running, "/api/contents", token=False).status == 403
    assert ask(running, "/api/contents").status == 200
    (record,) = running.private.glob("JUPYTER_RUNTIME_DIR/jpserver-*.json")
    assert json.loads(record.read_text())["hostname"] in ("localhost", "127.0.0.1")


def test_the_server_opens_on_the_first_notebook(running):
    assert ask(running, "/").headers["Location"].startswith("/lab/tree/start_here.ipynb")
    assert ask(running, "/api/contents/start_here.ipynb").status == 200


def test_the_kernel_is_this_python_and_other_kernels_remain(running):
    specs = json.loads(ask(running, "/api/kernelspecs").body)["kernelspecs"]
    assert Path(specs["python3"]["spec"]["argv"][0]).parent == Path(sys.executable).parent
    assert specs["julia"]["spec"]["argv"] == ["elsewhere"]


def test_the_server_saves_the_picture_and_not_the_widget(running):
    still = {"image/png": "AAAA", "text/plain": "A caption.", "text/html": "<img>"}
    view = {"application/vnd.jupyter.widget-view+json": {"model_id": "abc"}}
    metadata = {"image/png": {"alt": "A caption.", "width": 600}}
    output = nbformat.v4.new_output("display_data", still | view, metadata=metadata)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("mine", outputs=[output])])
    model = {"type": "notebook", "content": notebook}
    assert ask(running, "/api/contents/mine.ipynb", "PUT", model).status == 201
    (cell,) = nbformat.read(running.folder / "mine.ipynb", as_version=4).cells
    assert (cell.source, cell.outputs[0].data) == ("mine", still)
