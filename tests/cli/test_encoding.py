import os
import subprocess
import sys


def test_redirected_output_holds_any_name_whatever_the_code_page(laptop, tmp_path):
    laptop.new_club(name="Łódź")
    command = [sys.executable, "-m", "chalicelib.cli", "clubs", "--data", tmp_path / "laptop"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert "Łódź" in done.stdout.decode(), done.stderr
