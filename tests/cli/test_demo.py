import json
import os
import re
import subprocess
import sys

from tests.support.scripted import BAD_QUANTITY, scripted

ORDER = ["Desert cactus", "Add to cart", "Check out", "Name=A", "E-mail=a@example.com", "Address=B", "Place order"]


def shell(folder, command):
    environment = {**os.environ, "PATH": f"{sys.prefix}/bin:{os.environ['PATH']}"}
    return subprocess.run(command, shell=True, cwd=folder, env=environment, capture_output=True, text=True)


def test_the_demo_exits_with_0_and_its_replay_command_works_afterwards(tmp_path):
    (tmp_path / "steps.py").write_text(scripted([*BAD_QUANTITY, "Shop", *ORDER, "Cancel order", "Track parcel"]))
    demo = shell(
        tmp_path, "testar-rl demo --max-time 600 --set ProtocolClass=steps.py --set Sequences=1 --set ShrinkTime=0"
    )
    assert demo.returncode == 0, demo.stderr
    [folder] = (tmp_path / "output").iterdir()
    faults = json.loads((folder / "summary.json").read_text())["faults"]
    assert [re.search(r"reading '(\w+)'", fault["message"])[1] for fault in faults] == ["total", "depot"]

    replay = shell(tmp_path, re.search(r"testar-rl replay .*", demo.stdout)[0])
    assert replay.returncode == 1 and "reading 'total'" in replay.stdout, replay.stdout + replay.stderr
