from click.testing import CliRunner

from chalicelib.cli.main import bunco
from chalicelib.service.imports.imports import ImportOptions
from tests.service.imports.test_undo import CARDS


def test_every_answer_has_a_flag():
    assert ImportOptions.model_fields.keys() - {"file_name"} <= {
        each.name for each in bunco.commands["import"].params
    }


def test_an_import_is_listed_and_undone_after_a_restore(laptop, tmp_path, monkeypatch):
    def run(*words):
        outcome = CliRunner().invoke(bunco, [*map(str, words), "--data", laptop.backend.store.path.parent])
        assert outcome.exit_code == 0, outcome.output
        return outcome.output

    monkeypatch.setattr("chalicelib.logs.to_stderr", lambda _: None)
    club, sheet = laptop.new_club(names=[]), tmp_path / "cards.csv"
    sheet.write_bytes(CARDS)
    import_id = run("import", sheet, "--skip", "!5").split()[-1]
    assert "0 new, 3 the same" in run("import", sheet, "--skip", "!5")
    run("backup", tmp_path / "saved")
    run("restore", tmp_path / "saved", "--club", "copy")
    assert "imported: 3 new" in run("imports", "--club", "copy")
    for _ in range(2):
        assert run("undo-import", import_id, "--club", "copy") == f"The import {import_id} is undone.\n"
    assert not laptop.context().in_club("copy").roster.players
    assert len(club.totals(period="2026")) == 3
