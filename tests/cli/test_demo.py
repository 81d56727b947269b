import re
import shlex

from tests.support.command import STAY_HERE, command, sets, summary
from tests.support.scripted import BAD_QUANTITY, scripted

ORDER = ["Desert cactus", "Add to cart", "Check out", "Name=A", "E-mail=a@example.com", "Address=B", "Place order"]


def test_the_demo_exits_with_0_and_its_replay_command_works_afterwards(tmp_path):
    (tmp_path / "steps.py").write_text(scripted([*BAD_QUANTITY, "Shop", *ORDER, "Cancel order", "Track parcel"]))
    settings = sets(ProtocolClass="steps.py", Sequences=1, ShrinkTime=0)
    code, output = command("demo", "--max-time", 600, *STAY_HERE, *settings, cwd=tmp_path)
    assert code == 0, output
    [folder] = (tmp_path / "output").iterdir()
    faults = summary(folder)["faults"]
    assert [re.search(r"reading '(\w+)'", fault["message"])[1] for fault in faults] == ["total", "depot"]

    code, output = command(*shlex.split(re.search(r"testar-rl (replay .*)", output)[1]), cwd=tmp_path)
    assert code == 1 and "reading 'total'" in output, output
