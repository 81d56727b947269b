"""Follows docs/tutorial.md, on a free port and with scripted steps in place of half a minute of exploring."""

import re
import shlex
import socket

from testar_rl.engine.setup import load
from tests.support.command import command
from tests.support.docs import block, blocks
from tests.support.scripted import BAD_QUANTITY, scripted
from tests.support.site import LOOPBACK_ONLY

REMOVE_ONE_OF_TWO = ["Boston fern", "Add to cart", "Shop", "Desert cactus", "Add to cart", "Remove"]


def test_the_tutorial(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    script, results = scripted(BAD_QUANTITY), []
    for language, snippet in blocks("tutorial.md"):
        text = snippet.replace("8000", port)
        if language == "properties":
            with (tmp_path / "test.settings").open("a") as settings:
                settings.write(f"{text}Sequences = 1\nShrinkTime = 0\nBrowserArguments = {LOOPBACK_ONLY}\n")
        elif language == "python":
            script = text + scripted(REMOVE_ONE_OF_TWO, base="Shop")
        elif language == "sh":
            if " run " in text:
                (tmp_path / "protocol.py").write_text(script, encoding="utf-8")
            program, *arguments = shlex.split(re.sub(r"--max-time \d+", "--max-time 600", text))
            assert program == "testar-rl"
            results.append(command(*arguments, cwd=tmp_path))

    codes, outputs = zip(*results, strict=True)
    assert codes == (0, 0, 1, 1, 0, 1, 0), "\n".join(outputs)
    assert "(reading 'total')" in outputs[2]
    assert "The total is not the sum of the rows" in outputs[5]
    for name in ("first/report.html", "first/junit.xml", "shop.graphml"):
        assert (tmp_path / name).stat().st_size


def test_the_block_for_testar_users_loads(tmp_path):
    (tmp_path / "test.settings").write_text(block("coming-from-testar.md", "properties"))
    settings = load(tmp_path / "test.settings")
    assert (settings.policy, settings.epsilon, settings.default_reward) == ("EpsilonGreedyPolicy", 0.7, 0)
