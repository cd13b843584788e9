"""A file is written whole or not at all, and a failure names it."""

import errno
import os

import pytest

from cardwright.cli.files import whole_file, write_file


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old [1].txt").write_bytes(b"old")
    return tmp_path / "old [1].txt"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_file_changes_only_once_it_is_whole(old):
    with whole_file(old) as write:
        write(b"one, ")
        write(b"two")
        assert old.read_bytes() == b"old"
    assert contents(old.parent) == {old.name: b"one, two"}


def test_a_block_that_fails_leaves_the_old_file_and_keeps_its_own_error(old):
    with pytest.raises(BrokenPipeError) as caught, whole_file(old) as write:
        write(b"half")
        raise BrokenPipeError
    assert caught.value.filename is None
    assert contents(old.parent) == {old.name: b"old"}


@pytest.mark.parametrize("name", ["old [1].txt", "new.txt"])
def test_a_full_disk_changes_nothing_and_names_the_file(old, name, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space") as caught:
        write_file(old.with_name(name), b"new")
    assert caught.value.filename == str(old.with_name(name))
    assert contents(old.parent) == {old.name: b"old"}


def test_a_file_that_must_be_new_is_not_overwritten_even_if_it_comes_late(old):
    with pytest.raises(FileExistsError):
        write_file(old, b"new", overwrite=False)
    with pytest.raises(FileExistsError), whole_file(old.with_name("late"), overwrite=False):
        old.with_name("late").write_bytes(b"theirs")
    assert contents(old.parent) == {old.name: b"old", "late": b"theirs"}


def test_a_link_and_the_permissions_stay(old):
    old.chmod(0o600)
    (link := old.with_name("link")).symlink_to(old)
    write_file(link, b"new")
    assert link.is_symlink() and old.read_bytes() == b"new" and old.stat().st_mode & 0o777 == 0o600


def test_only_a_regular_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OSError, match="not a regular file"):
        write_file(tmp_path / "pipe", b"new")


def test_the_temporary_of_a_killed_run_is_cleared_and_no_other_file(old):
    others = {".other.txt.0123abcd.tmp": b"", f".{old.name}.my-notes.tmp": b""}
    for name in [f".{old.name}.0123abcd.tmp", *others]:
        old.with_name(name).touch()
    write_file(old, b"new")
    assert contents(old.parent) == {old.name: b"new"} | others


def test_the_longest_name_can_be_written(tmp_path):
    write_file(tmp_path / ("🂡" * 63), b"new")
    assert contents(tmp_path) == {"🂡" * 63: b"new"}
