"""Runs a checkout with nothing but Python: `python launch.py demo`, `run`, `test` or `benchmark`.

It makes `.venv` if need be, installs what the command needs, and passes its arguments to `lairkeeper`.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {"demo": "[demo]", "test": "[test]"}


def install(extras: str) -> None:
    """Install unless this has been done already for the same requirements."""
    requirements = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{hashlib.sha256(requirements + f'{ROOT}{extras}'.encode()).hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Installing into .venv. This happens once.", flush=True)
    if not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    if subprocess.call([str(PYTHON), "-m", "ensurepip"], stdout=subprocess.DEVNULL):
        sys.exit("This Python cannot set up pip. On Debian or Ubuntu, install the package python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--constraint", "constraints.txt", "--editable", f".{extras}"], cwd=ROOT):
        sys.exit("The install failed. The lines above say why.")
    stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is run by whatever Python the user has
        sys.exit("Lairkeeper needs Python 3.11 or later.")
    name = arguments[0] if arguments else ""
    install(EXTRAS.get(name, ""))
    if name == "test":
        os.chdir(ROOT)
        workers = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
        command = [str(PYTHON), "-m", "pytest", *workers, *arguments[1:]]
    elif name == "benchmark":
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "tests.benchmark", *arguments[1:]]
    else:
        command = [str(PYTHON), "-m", "bot", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that a signal reaches the bot itself
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
