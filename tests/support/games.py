"""Small games with known flaws, and a run of the whole product in this process."""

import json
import random
import time
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium import spaces

from testar_rl.cli.run import run_and_report
from testar_rl.engine import setup

EXAMPLES = Path(__file__).parents[2] / "settings"
GRID_WORLD = "testar_rl/GridWorld-v0"
COUNTER, LIGHTS = f"{__name__}:Counter-v0", f"{__name__}:Lights-v0"
GREEDY = {"RewardFunction": "EnvironmentRewardFunction", "QFunction": "QlearningFunction", "Policy": "GreedyPolicy"}


def play(folder, game=None, example=None, **settings):
    """The exit code and the summary."""
    settings = {"Seed": 1} | ({"SUTConnector": "GYMNASIUM", "SUTConnectorValue": game} if game else {}) | settings
    file = example and EXAMPLES / example / "test.settings"
    code = run_and_report(setup.load(file, [f"{key}={value}" for key, value in settings.items()]), folder)
    return code, json.loads((folder / "summary.json").read_text())


def rewards(summary):
    return [sequence["reward"] for sequence in summary["sequences"]]


class Counter(gymnasium.Env):
    """Action 5 waits and action 6 counts. At 3 the flaw shows."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 1}  # noqa: RUF012
    action_space = spaces.Discrete(2, start=5)
    observation_space = spaces.Discrete(5)

    def __init__(self, flaw="", render_mode=None):
        self.flaw, self.render_mode = flaw, render_mode

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        if self.flaw == "reset":
            raise OSError("no level")
        self.count = 0
        return 0, {}

    def step(self, action):
        assert action in (5, 6)
        self.count += action == 6
        flaw = self.flaw if self.count == 3 else ""
        if flaw == "exception":
            raise KeyError(random.random())
        if flaw == "exit":
            raise SystemExit(3)
        if flaw == "freeze":
            time.sleep(600)
        reward = np.nan if flaw == "reward" else random.random()
        return 9 if flaw == "observation" else self.count, reward, self.count == 4, False, {}

    def render(self):
        if self.flaw == "render" and self.count == 3:
            raise IndexError("no sprite")
        return np.full((8, 8, 3), self.count * 50, np.uint8)


class Lights(gymnasium.Env):
    """Only the picture tells which light is on, and so which action earns 1. An episode has ten rounds."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 1}  # noqa: RUF012
    action_space = spaces.Discrete(2)
    observation_space = spaces.Discrete(1)

    def __init__(self, render_mode=None):
        self.render_mode = render_mode

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.lit = self.np_random.integers(2)
        return 0, {}

    def step(self, action):
        reward, self.lit = float(action == self.lit), self.np_random.integers(2)
        return 0, reward, False, False, {}

    def render(self):
        picture = np.zeros((16, 16, 3), np.uint8)
        picture[4:12, 8 * self.lit : 8 * self.lit + 8] = 255
        return picture


gymnasium.register("Counter-v0", Counter, max_episode_steps=30)
gymnasium.register("Lights-v0", Lights, max_episode_steps=10)
