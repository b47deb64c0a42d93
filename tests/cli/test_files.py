"""A file that a command writes is whole, or not there."""

import errno
import os

import pytest

from chalicelib.cli.files import write_new_file


def test_a_full_disk_leaves_no_stump_so_the_next_try_works(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", full)
        with pytest.raises(OSError, match="No space"):
            write_new_file(tmp_path / "maple.bunco", b"club")
    assert list(tmp_path.iterdir()) == []
    write_new_file(tmp_path / "maple.bunco", b"club")
    assert (tmp_path / "maple.bunco").read_bytes() == b"club"


def test_a_file_that_exists_is_left_as_it_is(tmp_path):
    write_new_file(tmp_path / "maple.bunco", b"first")
    with pytest.raises(FileExistsError):
        write_new_file(tmp_path / "maple.bunco", b"second")
    assert (tmp_path / "maple.bunco").read_bytes() == b"first"
