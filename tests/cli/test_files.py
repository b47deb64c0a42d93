"""A file that a command writes is whole, or not there."""

import errno
import os

import pytest
from click.testing import CliRunner

from chalicelib.cli.files import write_new_file
from chalicelib.cli.main import bunco


def full(_descriptor):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("command", [["backup"], ["export", "2026", "results.csv", "-o"]])
def test_a_command_names_the_file_that_did_not_fit_and_leaves_no_stump(
    laptop, tmp_path, monkeypatch, command
):
    laptop.new_club().evening()
    monkeypatch.setattr("chalicelib.logs.to_stderr", lambda _: None)
    monkeypatch.setattr(os, "fsync", full)
    file = tmp_path / "maple"
    outcome = CliRunner().invoke(
        bunco, [*command, str(file), "--data", str(laptop.backend.store.path.parent)]
    )
    assert (outcome.exit_code, outcome.output) == (1, f"Error: {file}: No space left on device.\n")
    assert not file.exists()


def test_a_full_disk_leaves_no_stump_so_the_next_try_works(tmp_path, monkeypatch):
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
