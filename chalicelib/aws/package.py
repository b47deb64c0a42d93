"""`make package`: dist/aws/sam.json and dist/aws/deployment.zip. Needs no AWS account."""

import compileall
import json
import os
import py_compile
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from chalicelib.aws import cautions

HERE = Path(__file__).parent
ROOT = HERE.parents[1]  # of a checkout, or wherever the package is installed
OUTPUT = Path("dist", "aws")
# Chalice ships all of chalicelib, so it is given a copy with nothing else in it.
SHIPPED = (".py", ".html", ".css", ".js", ".svg", ".ttf", ".json", ".txt")
LAPTOP_ONLY = ("aws", "cli", "local")
NATIVE = ("pydantic_core", "python_calamine", "resvg_py")
MACHINE = {"arm64": "aarch64", "x86_64": "x86_64"}


def package(output: Path = OUTPUT, architecture: str = "arm64") -> None:
    cautions.check_runtime(cautions.RUNTIME, datetime.now(UTC).date())
    with tempfile.TemporaryDirectory() as scratch:
        project, built, unzipped = (Path(scratch, name) for name in ("project", "built", "unzipped"))
        _copy_project(project, architecture)
        _run_chalice(project, built)
        shutil.unpack_archive(built / "deployment.zip", unzipped)
        check_complete(unzipped, (HERE / "requirements.txt").read_text(), architecture)
        output.mkdir(parents=True, exist_ok=True)
        _zip_compiled(unzipped, output / "deployment.zip")
        shutil.copy(built / "sam.json", output)


def template() -> Any:
    """The template alone, which needs no downloads."""
    with tempfile.TemporaryDirectory() as scratch:
        project, built = Path(scratch, "project"), Path(scratch, "built")
        _copy_project(project, "arm64")
        (project / "requirements.txt").unlink()
        _run_chalice(project, built)
        return json.loads((built / "sam.json").read_text())


def _copy_project(project: Path, architecture: str) -> None:
    sources = [
        path
        for path in (ROOT / "chalicelib").rglob("[!.]*")
        if path.suffix in SHIPPED and path.relative_to(ROOT).parts[1] not in LAPTOP_ONLY
    ]
    for source in [*sources, ROOT / "app.py"]:
        target = project / source.relative_to(ROOT)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)
    shutil.copy(HERE / "requirements.txt", project)
    config = json.loads((HERE / "config.json").read_text()) | {"lambda_architecture": architecture}
    (project / ".chalice").mkdir()
    (project / ".chalice" / "config.json").write_text(json.dumps(config))


def _run_chalice(project: Path, built: Path) -> None:
    # Chalice builds a client that it never calls. Stand-in credentials keep it from looking for real ones.
    offline = {
        "AWS_ACCESS_KEY_ID": "unused",
        "AWS_SECRET_ACCESS_KEY": "unused",
        "AWS_DEFAULT_REGION": "us-east-1",
    }
    environment = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")} | offline
    chalice = [sys.executable, "-c", "from chalice.cli import main; raise SystemExit(main())"]
    command = [*chalice, "package", "--merge-template", str(HERE / "stack.json"), str(built)]
    if subprocess.run(
        command, cwd=project, env=environment | {"AWS_EC2_METADATA_DISABLED": "true"}
    ).returncode:
        raise click.ClickException("chalice package failed; its message is above.")


def check_complete(unzipped: Path, requirements: str, architecture: str) -> None:
    """Chalice leaves out a dependency that has no fitting wheel, and still exits with 0."""
    present = {path.name.lower() for path in unzipped.glob("*.dist-info")}
    pins = re.findall(r"^([\w-]+)==(\S+)", requirements, re.MULTILINE)
    missing = [
        name for name, version in pins if f"{name.replace('-', '_')}-{version}.dist-info" not in present
    ]
    missing += [name for name in NATIVE if not _is_built_for(unzipped, name, MACHINE[architecture])]
    if missing:
        raise click.ClickException(
            f"The package for {architecture} lacks {', '.join(missing)}. It would not start."
        )


def _is_built_for(unzipped: Path, name: str, machine: str) -> bool:
    """By the wheel's tags, since a library that suits every Python has no machine in its file's name."""
    tags = "".join(path.read_text() for path in unzipped.glob(f"{name}-*.dist-info/WHEEL"))
    return machine in tags and any(unzipped.glob(f"{name}/*.so"))


def _zip_compiled(folder: Path, target: Path) -> None:
    # Lambda's disk is read-only and a zip's times are coarse, so bytecode must not be checked against them.
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    if not compileall.compile_dir(
        folder, quiet=1, force=True, stripdir=str(folder), invalidation_mode=unchecked
    ):
        raise click.ClickException("The package could not be byte-compiled.")
    with zipfile.ZipFile(target, "w") as archive:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            entry = zipfile.ZipInfo(path.relative_to(folder).as_posix())  # undated: same code, same zip
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)


@click.command()
@click.option("--architecture", type=click.Choice(list(MACHINE)), default="arm64", show_default=True)
def main(architecture: str) -> None:
    package(OUTPUT, architecture)
    click.echo(f"Wrote sam.json and deployment.zip in {OUTPUT}.")


if __name__ == "__main__":
    main()
