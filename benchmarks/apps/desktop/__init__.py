"""Debian's zim and meld, under coverage.py, each with a home folder of seeded documents."""

import shlex
import shutil
from pathlib import Path
from random import Random

from benchmarks import gains
from benchmarks.apps.real.content import TOPICS, sentence
from benchmarks.cache import prepared

ARGUMENTS = {
    "zim": "--standalone ./notes",
    "meld": "--diff old/Export.txt new/Export.txt --diff old new",
}


def desktop_settings(app: str, folder: Path) -> dict[str, str]:
    """Settings that start the app in the sandbox, where it can write only to its log's folder."""
    folder.mkdir(parents=True)
    shutil.copy(gains.__file__, folder)
    shutil.copy(Path(__file__).with_name("sitecustomize.py"), folder)
    launcher = shutil.copy(Path(__file__).with_name("launch.py"), folder)
    return {
        "SUTConnectorValue": f"/usr/bin/python3 {shlex.quote(str(launcher))} {app} {ARGUMENTS[app]}",
        "SandboxWritable": str(folder),
        "HomeTemplate": str(prepared(app, {"zim": _write_notebook, "meld": _write_two_trees}[app])),
    }


def _write_notebook(home: Path) -> None:
    random = Random(0)
    notes = home / "notes"
    (notes / "Projects").mkdir(parents=True)
    (notes / "notebook.zim").write_text("[Notebook]\nversion=0.4\nname=Notes\nhome=Home\n")
    for name in ("Home", "Projects", *(f"Projects/{topic}" for topic in TOPICS[:5])):
        (notes / f"{name}.txt").write_text(
            f"Content-Type: text/x-zim-wiki\nWiki-Format: zim 0.6\n\n====== {Path(name).name} ======\n\n"
            f"{sentence(random, 20)}, **soon**. See [[Projects:{random.choice(TOPICS[:5])}]]. @work\n\n"
            f"[ ] {sentence(random)}\n[*] {sentence(random)}\n\n* {sentence(random)}\n"
        )


def _write_two_trees(home: Path) -> None:
    random = Random(0)
    for side in ("old", "new"):
        (home / side / "docs").mkdir(parents=True)
        (home / side / f"only-{side}.txt").write_text(sentence(random))
    for name in (*TOPICS[:4], "docs/Guide"):
        lines = [sentence(random) for _ in range(40)]
        (home / f"old/{name}.txt").write_text("\n".join(lines))
        edited = [line if random.random() < 0.85 else sentence(random) for line in lines if random.random() < 0.95]
        (home / f"new/{name}.txt").write_text("\n".join(edited))
