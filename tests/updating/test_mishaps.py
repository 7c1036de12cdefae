"""Whatever goes wrong during an update, each notebook is whole, and the next update finishes."""

import errno
import itertools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from cs229nb import bundled
from cs229nb.app import cli, course, disk
from cs229nb.app.update import editions

A, B, C = NAMES = ["a.ipynb", "part/b.ipynb", "part/c.ipynb"]
COMMAND = """
import pathlib, sys
from cs229nb import bundled
from cs229nb.app import cli

bundled.folder = lambda name: pathlib.Path(sys.argv[1])
cli.main(sys.argv[2:])
"""
# Updates one copy of the folder after another, and is killed one call to the disk later each time.
FORKED = """
import itertools, os, pathlib, shutil, signal, sys
from cs229nb import bundled
from cs229nb.app import course

shipped, folder, copies = map(pathlib.Path, sys.argv[1:])
bundled.folder = lambda name: shipped

CHANGES = "open write flush fsync mkdir chmod rename replace unlink connect executescript".split()

def watch(frame, event, function):
    if event == "c_return" and function.__name__ in CHANGES:
        if not isinstance(function.__self__, str) and next(steps) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

for fatal in itertools.count():
    copy, steps = shutil.copytree(folder, copies / str(fatal)), itertools.count()
    if not os.fork():
        sys.setprofile(watch)
        list(course.update(copy))
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.wait()[1])
    if status != -signal.SIGKILL:
        sys.exit(status)
"""


def write(path, *sources):
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [nbformat.v4.new_code_cell(s, id=f"{path.stem}{i}") for i, s in enumerate(sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def files(folder):
    found = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    return {name: p.read_bytes() for name, p in found.items() if not name.startswith(".cs229nb")}


def backups(folder, name):
    return [path.read_bytes() for path in folder.glob(f".cs229nb/backups/*/{name}")]


def update(folder):
    return {outcome.name: outcome.words for outcome in course.update(folder)}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Worked in, and since then the course has changed two notebooks and added one."""
    shipped, mine = tmp_path / "shipped", tmp_path / "mine"
    monkeypatch.setattr(bundled, "folder", lambda name: shipped)
    for name in (A, B):
        write(shipped / name, "x = 'old'", "y = 'old'")
    course.copy_missing(mine)
    for name in NAMES:
        write(shipped / name, "x = 'new'", "y = 'new'")
    edit(mine / A, "x = 'old'", "x = 'mine'")
    return mine


@pytest.fixture
def finished(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "finished")
    update(copy)
    return files(copy)


def test_it_reports_on_each_notebook(folder, capsys):
    cli.main([str(folder), "--update"])
    report = " ".join(capsys.readouterr().out.split())
    both = "your cells kept: 1, beside the course's version: 1"
    assert f"{A} updated ({both}) {B} updated {C} copied" in report
    assert str(next(folder.glob(".cs229nb/backups/*"))) in report


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_it_can_be_killed_after_every_call_to_the_disk(folder, finished, tmp_path):
    before = files(folder)
    command = [sys.executable, "-c", FORKED, tmp_path / "shipped", folder, tmp_path / "killed"]
    subprocess.run(command, check=True)
    stages = set()
    for killed in (tmp_path / "killed").iterdir():
        left = files(killed)
        assert all(left.get(name) in (before.get(name), finished[name]) for name in NAMES)
        assert all(before[name] in [left[name], *backups(killed, name)] for name in before)
        stages.add(sum(left.get(name) == finished[name] for name in NAMES))
        update(killed)
        assert files(killed) == finished
        assert not list(killed.rglob(".*.ipynb.*"))
    assert stages == {0, 1, 2, 3}


def test_updates_and_copies_at_once_merge_each_notebook_once(folder, finished, tmp_path):
    command = [sys.executable, "-c", COMMAND, tmp_path / "shipped", folder]
    running = [subprocess.Popen([*command, option]) for option in ["--update", "--copy-only"] * 3]
    assert [process.wait() for process in running] == [0] * 6
    assert files(folder) == finished
    assert len(backups(folder, A)) == 1


def test_an_update_that_never_ends_is_not_waited_for_for_ever(folder, monkeypatch):
    monkeypatch.setattr(disk, "PATIENCE", 0)
    before = files(folder)
    with disk.lock(folder / ".cs229nb/lock"), pytest.raises(SystemExit, match="another update"):
        cli.main([str(folder), "--update"])
    assert files(folder) == before


@pytest.mark.parametrize(("room", "lacks"), [(0, 3), (1, 3), (2, 2), (3, 2), (4, 1)])
def test_a_full_disk_spoils_nothing(folder, finished, monkeypatch, capsys, room, lacks):
    before, written = files(folder), itertools.count()

    def fill_up(descriptor):
        if next(written) >= room:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(disk, "flush", lambda folder: None)
        patch.setattr(os, "fsync", fill_up)
        with pytest.raises(SystemExit, match=f"{lacks} of 3 not updated"):
            cli.main([str(folder), "--update"])
    assert "NOT UPDATED: No space left on device" in capsys.readouterr().out
    assert files(folder) == before | {name: finished[name] for name in NAMES[: 3 - lacks]}
    update(folder)
    assert files(folder) == finished


def test_a_save_during_the_update_is_not_overwritten(folder, monkeypatch):
    monkeypatch.setattr(disk, "flush", lambda _: edit(folder / A, "'mine'", "'just saved'"))
    assert "saved during the update" in update(folder)[A]
    assert "just saved" in (folder / A).read_text()


def test_a_notebook_that_another_program_holds_is_updated_once_closed(folder, finished):
    before = files(folder)[A]
    replace = Path.replace

    def as_on_windows(source, target):
        if target == folder / A:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    with (folder / A).open("rb"), pytest.MonkeyPatch.context() as patch:
        if os.name != "nt":
            patch.setattr(Path, "replace", as_on_windows)
        assert "close it" in update(folder)[A]
    assert files(folder) == finished | {A: before}
    update(folder)
    assert files(folder) == finished


def test_an_open_copy_that_is_saved_over_the_update_is_updated_again(folder, finished):
    in_the_browser = (folder / A).read_text()
    update(folder)
    (folder / A).write_text(in_the_browser.replace("'mine'", "'later'"))
    update(folder)
    assert b"x = 'later'" in files(folder)[A]
    assert b"y = 'new'" in files(folder)[A]
    assert len(backups(folder, A)) == 2


def test_what_is_deleted_after_an_update_stays_deleted(folder):
    update(folder)
    notebook = json.loads((folder / A).read_bytes())
    del notebook["cells"][:3]
    (folder / A).write_text(json.dumps(notebook))
    assert update(folder)[A] == "up to date"


def link(path, name="elsewhere.ipynb"):
    """Move `path` out of the course, and leave a link to it."""
    if os.name == "nt":
        pytest.skip("Windows lets only some users make symbolic links")
    path.symlink_to(path.rename(path.parent.parent / name))


MISHAPS = {
    "empty": (lambda path: path.write_text(""), "cannot be read"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:200]), "cannot be read"),
    "not text": (lambda path: path.write_bytes(b"\x80\x81"), "cannot be read"),
    "a list": (lambda path: path.write_text("[]"), "cannot be read"),
    "no source": (lambda path: edit(path, '"source"', '"sauce"'), "cannot be read"),
    "bad outputs": (lambda path: edit(path, '"outputs": []', '"outputs": [1]'), "cannot be read"),
    "another notebook": (lambda path: write(path, "z") or edit(path, "a0", "z"), "not the course"),
    "read-only": (lambda path: path.chmod(0o444), "read-only"),
    "a link": (link, "a link"),
    "a folder": (lambda path: path.unlink() or path.mkdir(), "not a file"),
    "newer format": (lambda path: edit(path, '"format": 1', '"format": 2'), "newer cs229nb"),
    "newer release": (lambda path: edit(path, '"release": "', '"release": "99'), "newer cs229nb"),
}


@pytest.mark.parametrize(("mishap", "reason"), MISHAPS.values(), ids=MISHAPS)
def test_a_notebook_in_trouble_is_left_alone_and_the_rest_go_on(folder, finished, mishap, reason):
    mishap(folder / A)
    before = files(folder).get(A)
    cli.main([str(folder), "--copy-only"])
    assert reason in update(folder)[A]
    assert (files(folder).get(A), files(folder)[B]) == (before, finished[B])


def test_a_linked_course_is_updated_but_not_a_linked_part_of_one(folder, finished, tmp_path):
    link(folder / "part", "shared")
    (tmp_path / "shortcut").symlink_to(folder)
    assert "a link" in update(tmp_path / "shortcut")[B]
    assert files(folder)[A] == finished[A]


def test_a_private_notebook_and_its_backup_stay_private(folder):
    (folder / A).chmod(0o600)
    mode = (folder / A).stat().st_mode
    update(folder)
    assert [path.stat().st_mode for path in folder.rglob(A)] == [mode, mode]


def test_half_a_surrogate_pair_survives(folder):
    edit(folder / A, "mine", r"\ud83d")
    update(folder)
    assert rb"x = '\ud83d'" in files(folder)[A]


def test_the_first_format_of_stamp_is_still_read():
    cells = ["a0:0123456789ab:", "a1:ba9876543210:00ff00ff00ff"]
    stamp = {"format": 1, "release": "0.1.0", "name": A, "cells": cells}
    assert editions.base_of(A, {"metadata": {"cs229nb": stamp}}, {}) == {
        "a0": ("0123456789ab", ""),
        "a1": ("ba9876543210", "00ff00ff00ff"),
    }
