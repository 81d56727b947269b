import warnings
from contextlib import closing, suppress
from io import BytesIO

import gymnasium
import networkx as nx
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from testar_rl import replay
from testar_rl.core.errors import SetupError
from testar_rl.drivers.games.grid.level import SHIPPED, parse_level, read_level
from testar_rl.drivers.games.grid.world import GridWorld
from testar_rl.model.store import ModelReader
from tests.support.games import EXAMPLES, GRID_WORLD, play, rewards


def shortest_way(level):
    """The number of moves, from the map alone and without the game's code."""
    [start] = level.cells("S")
    graph, waiting = nx.DiGraph(), [(start, frozenset())]
    while waiting:
        here = (x, y), doors = waiting.pop()
        following = [(cell, doors) for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))]
        following.append(((x, y), doors ^ level.wiring.get(level[x, y], frozenset())))
        for there in following:
            sign = level[there[0]]
            if sign == "G":
                graph.add_edge(here, "goal")
            elif sign in ".S123456789" or sign in doors:
                waiting += [] if there in graph else [there]
                graph.add_edge(here, there)
    return nx.shortest_path_length(graph, (start, frozenset()), "goal")


@pytest.mark.parametrize("name", SHIPPED)
def test_it_passes_gymnasiums_checker(name):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(GRID_WORLD, map=name, render_mode="rgb_array").unwrapped)


@pytest.mark.parametrize("name", SHIPPED)
def test_greedy_q_learning_reaches_the_optimal_return(tmp_path, name):
    code, summary = play(tmp_path, example="grid_world", GameArguments=f"map={name}")
    assert code == 0
    assert rewards(summary)[-5:] == [50 - shortest_way(read_level(name))] * 5


def test_the_rules(tmp_path):
    (tmp_path / "map.txt").write_text("XS1aG\n1 toggles a")
    game = GridWorld(tmp_path / "map.txt")

    def outcome(*moves):
        game.reset()
        *_, (sight, reward, ended, _, _) = (game.step(game.get_action_meanings().index(move)) for move in moves)
        return sight.tolist(), reward, ended

    assert outcome("up") == outcome("stay") == outcome("press") == ([1, 0, 0], -1, False)
    assert outcome("left") == ([0, 0, 0], -51, True)
    assert outcome("right", "right") == outcome("right", "press", "press", "right") == ([2, 0, 0], -1, False)
    assert outcome("right", "press", "right", "right") == ([4, 0, 1], 49, True)


def test_the_report_shows_the_learned_path_on_the_map(tmp_path):
    (tmp_path / "map.txt").write_text("S#G\n...\n...")
    play(tmp_path / "run", example="grid_world", GameArguments=f"map={tmp_path / 'map.txt'}", Sequences=30)
    with closing(ModelReader(tmp_path / "run" / "model.db")) as reader:
        figure = Image.open(BytesIO(reader.load().attachments["figure: Learned values and path"]))
    crossed = {
        (x, y) for x in range(3) for y in range(3) if figure.getpixel((48 * x + 24, 48 * y + 24)) == (31, 95, 208)
    }
    assert crossed == {(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)}
    assert "Learned values and path" in (tmp_path / "run" / "report.html").read_text()


def test_the_example_finds_the_miswired_button_and_nothing_in_the_fixed_level(tmp_path):
    fixed = f"map={EXAMPLES / 'buttons_and_doors' / 'level_fixed.txt'}"
    short = {"example": "buttons_and_doors", "Sequences": 2, "SequenceLength": 400}
    code, summary = play(tmp_path / "planted", **short, ShrinkTime=1)
    [fault] = summary["faults"]
    assert (code, fault["message"]) == (1, "Button 3 toggles doors ['a', 'c'], but should toggle ['c']")
    assert replay(tmp_path / "planted" / fault["replay"]).exit_code == 1
    assert replay(tmp_path / "planted" / fault["replay"], GameArguments=fixed).exit_code == 0
    assert play(tmp_path / "fixed", **short, GameArguments=fixed)[0] == 0


def test_click_filter_keeps_a_button_from_being_pressed(tmp_path):
    code, _ = play(tmp_path, example="buttons_and_doors", Sequences=2, SequenceLength=400, ClickFilter=3)
    assert code == 0


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "needs one start"),
        ("SSG", "needs one start"),
        ("S..", "at least one goal"),
        ("S.G\n..", "map:2: This row has 2 cells"),
        ("S?G", r"map:1: '\?' is not a sign"),
        ("SaaG", "a is on the map more than once"),
        ("S1G\n\n1 toggles a", "map:3: There is no a"),
        ("S1aG\n1 opens a", "1 toggles a b"),
        ("SG" + "." * 63, "up to 64"),
    ],
)
def test_a_bad_map_is_refused(text, complaint):
    with pytest.raises(SetupError, match=complaint):
        parse_level(text)


def test_a_huge_map_file_is_refused(tmp_path):
    (tmp_path / "map.txt").write_text("SG" + "\n" * 100_000)
    with pytest.raises(SetupError, match="larger than the limit"):
        read_level(str(tmp_path / "map.txt"))


LINES = st.text("..#X1ab", min_size=3, max_size=3) | st.sampled_from(["1 toggles a", "2 toggles a b"]) | st.text()


@settings(derandomize=True, deadline=None)
@given(st.lists(LINES, max_size=4))
def test_any_text_is_a_sound_map_or_is_refused(lines):
    with suppress(SetupError):
        level = parse_level("\n".join(["S.G", *lines]))
        assert {len(row) for row in level.rows} == {3}
        assert all(len(level.cells(sign)) == 1 for button, doors in level.wiring.items() for sign in (button, *doors))
