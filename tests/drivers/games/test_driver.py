import subprocess
import sys

import numpy as np
import pytest
from gymnasium import spaces

from testar_rl import replay
from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.errors import ActionFailed, SetupError
from testar_rl.core.widgets import Kind
from testar_rl.drivers.games.driver import GameDriver
from testar_rl.drivers.games.identity import identify, is_within
from testar_rl.drivers.games.play import Answer
from testar_rl.engine import setup
from tests.support.games import COUNTER, GREEDY, GRID_WORLD, play, rewards

RANDOM = {"RewardFunction": "EnvironmentRewardFunction", "StateModelReinforcementLearningEnabled": "false"}
TAXI = "Taxi-v4"


@pytest.mark.parametrize(
    ("flaw", "kind", "message"),
    [
        ("exception", "exception", "KeyError: 0."),
        ("exit", "exception", "SystemExit: 3"),
        ("render", "exception", "IndexError: no sprite"),
        ("observation", "invariant", "The observation 9 is outside its space, Discrete(5)"),
        ("reward", "invariant", "The reward is nan"),
    ],
)
def test_a_flaw_is_one_fault_with_the_shortest_steps(tmp_path, flaw, kind, message):
    code, summary = play(tmp_path, COUNTER, GameArguments=f"flaw={flaw}", Sequences=4)
    [fault] = summary["faults"]
    assert (code, fault["kind"], fault["steps"], fault["reproduced"]) == (1, kind, 3, True)
    assert fault["message"].startswith(message)
    assert replay(tmp_path / fault["replay"]).exit_code == 1
    assert replay(tmp_path / fault["replay"], GameArguments="flaw=none").exit_code == 0


def test_a_freeze_is_a_fault(tmp_path):
    _, summary = play(tmp_path, COUNTER, GameArguments="flaw=freeze", Sequences=1, TimeToFreeze=2, ShrinkTime=0)
    assert [fault["kind"] for fault in summary["faults"]] == ["freeze"]


def test_an_exception_in_reset_is_a_fault(tmp_path):
    code, summary = play(tmp_path, COUNTER, GameArguments="flaw=reset", Sequences=2)
    assert (code, [(it["message"], it["steps"]) for it in summary["faults"]]) == (1, [("OSError: no level", 0)])


WITNESS = """
from testar_rl import Protocol

class Witness(Protocol):
    def get_state(self, state):
        answer = state.widgets[0].handle
        with open(self.settings.protocol_specific_setting_1, "a") as log:
            print(answer.observation, answer.reward, answer.terminated, file=log)
"""


@pytest.mark.parametrize("game", ["FrozenLake-v1", "CartPole-v1", COUNTER])
def test_a_recording_replays_exactly_whatever_chance_the_game_uses(tmp_path, game):
    (tmp_path / "witness.py").write_text(WITNESS)
    played, replayed = tmp_path / "played", tmp_path / "replayed"
    given = {"ProtocolClass": tmp_path / "witness.py", "ProtocolSpecificSetting_1": played}
    code, summary = play(tmp_path / "run", game, Sequences=3, **RANDOM, **given)
    for sequence in summary["sequences"]:
        assert replay(tmp_path / "run" / sequence["recording"], ProtocolSpecificSetting_1=replayed).exit_code == 0
    assert code == 0
    assert len(played.read_text().splitlines()) == summary["actions"] + 3
    assert replayed.read_text() == played.read_text()


def test_a_sequence_is_an_episode_and_earns_the_games_reward(tmp_path):
    _, summary = play(tmp_path, "CartPole-v1", GameArguments="max_episode_steps=12", Sequences=8, **RANDOM)
    lengths = [sequence["actions"] for sequence in summary["sequences"]]
    assert rewards(summary) == lengths
    assert max(lengths) == 12


def test_greedy_q_learning_learns_frozen_lake(tmp_path):
    learner = GREEDY | {"DefaultValue": 1, "Gamma": 0.9}
    _, summary = play(tmp_path, "FrozenLake-v1", GameArguments="is_slippery=False", Sequences=100, **learner)
    assert [(it["actions"], it["reward"]) for it in summary["sequences"][-10:]] == [(6, 1)] * 10


def test_greedy_q_learning_learns_taxi(tmp_path):
    _, summary = play(tmp_path, TAXI, Sequences=600, **GREEDY)
    assert np.mean(rewards(summary)[:20]) < -50
    assert np.mean(rewards(summary)[-100:]) > 5  # the best play earns about 8


@pytest.mark.parametrize(
    ("game", "arguments", "complaint"),
    [
        ("Pendulum-v1", "", "Only a Discrete action space"),
        ("CartPoll-v1", "", "Did you mean: `CartPole`"),
        ("no_such_module:Game-v0", "", "No module named 'no_such_module'"),
        ("CartPole-v1", "colour=red", "unexpected keyword argument 'colour'"),
        ("CartPole-v1", "colour", "name=value"),
        (GRID_WORLD, "map=mase", "Did you mean maze"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(tmp_path, game, arguments, complaint):
    with pytest.raises(SetupError, match=complaint):
        play(tmp_path, game, GameArguments=arguments, Sequences=1)


def test_a_button_can_be_pressed_only_from_its_own_cell():
    driver = GameDriver(Settings(sut_connector_value=GRID_WORLD, game_arguments={"map": "door"}))
    driver.open()
    try:
        driver.begin()
        _, button, door = driver.observe().widgets
        assert (str(button), button.blocked, door.checked) == ('button "1"', "out of reach", False)
        for action in (Action(Kind.MOVE, button, "press"), Action(Kind.MOVE, value="fly"), Action(Kind.CLICK, door)):
            with pytest.raises(ActionFailed):
                driver.execute(action)
        for move in ("down", "down", "right"):
            driver.execute(Action(Kind.MOVE, value=move))
        [press] = [action for action in driver.observe().commands if action.widget]
        assert driver.execute(press).reward == -1
        assert driver.observe().widgets[2].checked
    finally:
        driver.close()


def test_real_numbers_are_binned_and_whole_ones_are_exact():
    reals = spaces.Box(np.array([0, -np.inf], np.float32), np.array([8, np.inf], np.float32))
    space = spaces.Dict(at=reals, hand=spaces.Tuple([spaces.Discrete(30), spaces.Text(9)]))
    assert identify({"at": [8, -1e9], "hand": (21, "a b")}, space, 4) == "at[0]=3 at[1]=0 hand.0=21 hand.1=a_b"
    assert identify([2.1, 0.01], reals, 4) == identify([3.9, 0.3], reals, 4) != identify([4.1, 0.3], reals, 4)


def test_game_and_network_settings_are_announced_where_they_have_no_effect():
    [notice] = setup.load(None, ["SUTConnectorValue=http://127.0.0.1:1/", "GameSeed=1", "BatchSize=8"]).notices
    assert notice.endswith("BatchSize, GameSeed.")


@pytest.mark.parametrize(("package", "extra"), [("gymnasium", "games"), ("torch", "deep")])
def test_a_missing_extra_gives_the_install_command(tmp_path, package, extra):
    code = f"import sys; sys.modules[{package!r}] = None; from testar_rl.cli import main; main()"
    given = ["SUTConnector=GYMNASIUM", f"SUTConnectorValue={GRID_WORLD}", "QFunction=DeepQFunction"]
    arguments = ["run", "--output", tmp_path, *(f"--set={it}" for it in given)]
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert done.returncode == 2
    assert f"pip install 'testar-rl[{extra}]'" in done.stdout + done.stderr


def test_an_observation_is_judged_by_its_values_and_not_by_its_number_type():
    box, counts = spaces.Box(-1, 1, (2,), np.float32), spaces.Box(0, 255, (1,), np.uint8)
    assert is_within({"at": (np.array([0.1, 1.0]),)}, spaces.Dict(at=spaces.Tuple([box])))
    assert is_within(np.array([255]), counts)
    assert not any(is_within(np.array(it), box) for it in ([0, 1.1], [0, np.nan], [0.0]))
    assert not any(is_within(np.array([it]), counts) for it in (256, -1, 0.5))


@pytest.mark.parametrize("other", [7, None, [3, "orc"], np.zeros(2)])
def test_a_game_may_mean_something_else_by_entities(other):
    assert Answer(0, {"entities": other}).entities == []
