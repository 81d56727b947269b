"""Pinned packages and prepared data, built on first use in a folder that git ignores."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

CACHE = (Path(__file__).parent / ".cache").resolve()  # coverage.py reports real paths
PYTHON_PACKAGES = ("Trac==1.6", "Django==5.2.20", "Pygments==2.21.1", "setuptools==79.0.1")
NODE_PACKAGES = (
    "@antithesishq/bombadil@0.7.0",
    "jsoneditor@10.4.3",
    "tiddlywiki@5.4.1",
    "acorn@8",
    "acorn-walk@8",
    "esbuild@0.25",
    "magic-string@0.30",
)


def prepared(name: str, build: Callable[[Path], object]) -> Path:
    """A folder that `build` has filled. A build that was cut short starts again."""
    folder, done = CACHE / name, CACHE / f"{name}.done"
    if not (done.exists() and folder.exists()):
        print(f"Preparing {folder}", file=sys.stderr)
        done.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        build(folder)
        done.touch()
    return folder


def python_packages() -> Path:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *PYTHON_PACKAGES, "--target"]
    return prepared("python", lambda folder: call(*pip, folder))


def node_modules() -> Path:
    npm = ["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", *NODE_PACKAGES, "--prefix"]
    return prepared("node", lambda folder: call(*npm, folder)) / "node_modules"


def call(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=sys.stderr)
