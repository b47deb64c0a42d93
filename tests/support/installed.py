"""The package as someone without a checkout has it."""

import subprocess
import sys

from tests.support.server import ROOT

PIP = [sys.executable, "-m", "pip", "-q"]


def wheel_in(folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "-w", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def install(folder, wanted, python=sys.executable):
    """With no compiler. Gives the folder of its commands."""
    subprocess.run([python, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    options = ["--no-compile", "--only-binary", ":all:", "-c", ROOT / "requirements-run.txt"]
    subprocess.run([*PIP, "--python", folder / "venv/bin/python", "install", *options, wanted], check=True)
    return folder / "venv/bin"
