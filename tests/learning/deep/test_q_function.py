import json
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from io import BytesIO

import numpy as np
import pytest

from testar_rl.core.errors import SetupError
from testar_rl.learning.deep.brain import WEIGHTS
from testar_rl.learning.deep.trainer import Trainer
from testar_rl.learning.factories import POLICIES, REWARDS
from testar_rl.model.store import ModelReader
from tests.support.games import GRID_WORLD, LIGHTS, play, rewards

LEARNER = {
    "QFunction": "DeepQFunction",
    "RewardFunction": "EnvironmentRewardFunction",
    "FrameWidth": 16,
    "FrameHeight": 16,
    "KernelSize": 3,
    "BatchSize": 16,
    "WarmUpSteps": 10,
    "Gamma": 0.1,
    "LearningRate": 0.002,
}


def attachments(folder):
    with closing(ModelReader(folder / "model.db")) as reader:
        return reader.load().attachments


def weights(folder):
    return {
        name: it.tolist() for name, it in np.load(BytesIO(attachments(folder)[WEIGHTS]), allow_pickle=False).items()
    }


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    code, summary = play(folder, LIGHTS, **LEARNER, Sequences=25, Epsilon=1, FinalEpsilon=0, EpsilonDecay=3)
    assert code == 0
    return folder, summary


@pytest.fixture
def model(trained, tmp_path):
    return shutil.copy(trained[0] / "model.db", tmp_path / "trained.db")


def test_it_learns_what_only_the_pixels_tell(trained):
    assert trained[1]["states"] == 1
    assert np.mean(rewards(trained[1])[:3]) < 8
    assert np.mean(rewards(trained[1])[-5:]) > 9.5


def test_the_training_curves_are_in_the_report(trained):
    folder, summary = trained
    curves = json.loads(attachments(folder)["curves: Reward by episode"])
    losses = json.loads(attachments(folder)["curves: Loss by episode"])["mean loss"]
    assert curves["episode"] == rewards(summary)
    assert curves["100-episode mean"][-1] == pytest.approx(np.mean(rewards(summary)))
    assert 0 < losses[-1] < losses[1]
    assert "Loss by episode" in (folder / "report.html").read_text()


def test_saved_weights_play_without_learning(trained, model, tmp_path):
    given = {"ModelFile": model, "TrainNetwork": "false", "Policy": "GreedyPolicy", "Seed": 2}
    _, summary = play(tmp_path / "run", LIGHTS, **LEARNER, **given, Sequences=3)
    assert np.mean(rewards(summary)) > 9.5
    assert attachments(tmp_path / "run") == attachments(trained[0])


def test_training_goes_on_from_saved_weights(trained, model, tmp_path):
    _, summary = play(tmp_path / "run", LIGHTS, **LEARNER, ModelFile=model, Policy="GreedyPolicy", Sequences=2)
    assert rewards(summary)[0] >= 9
    assert weights(tmp_path / "run") != weights(trained[0])
    assert len(json.loads(attachments(tmp_path / "run")["curves: Reward by episode"])["episode"]) == 27


def test_weights_that_cannot_be_used_are_refused_and_kept(trained, model, tmp_path):
    with pytest.raises(SetupError, match="another shape"):
        play(tmp_path / "shape", LIGHTS, **LEARNER, ModelFile=model, HiddenUnits=5, Sequences=1)
    assert weights(tmp_path / "shape") == weights(trained[0])
    with pytest.raises(SetupError, match="no weights to play"):
        play(tmp_path / "none", LIGHTS, **LEARNER, TrainNetwork="false", Sequences=1)
    np.savez(pickled := BytesIO(), sorts=np.array([print], object))
    with closing(sqlite3.connect(model)) as db, db:
        db.execute("UPDATE attachments SET content = ? WHERE name = ?", [pickled.getvalue(), WEIGHTS])
    with pytest.raises(SetupError, match="damaged"):
        play(tmp_path / "pickled", LIGHTS, **LEARNER, ModelFile=model, Sequences=1)


def test_a_seed_repeats_a_run_however_slow_the_learning_thread_is(tmp_path, monkeypatch):
    def run(name, seed):
        _, summary = play(tmp_path / name, LIGHTS, **LEARNER, Epsilon=0.2, Sequences=3, Seed=seed)
        return rewards(summary), weights(tmp_path / name)

    def slowly(trainer, step):
        threads.add(threading.current_thread())
        time.sleep(0.03)
        return learn(trainer, step)

    first, other, threads, learn = run("first", 1), run("other", 2), set(), Trainer._learn
    monkeypatch.setattr(Trainer, "_learn", slowly)
    assert run("slow", 1) == first != other
    assert threads and threading.current_thread() not in threads


@pytest.mark.parametrize(("policy", "reward"), list(zip(POLICIES.built_in.paths, REWARDS.built_in.paths, strict=True)))
def test_it_works_with_every_policy_and_every_reward(tmp_path, policy, reward):
    given = LEARNER | {"Policy": policy, "RewardFunction": reward, "GameArguments": "map=door", "SequenceLength": 8}
    code, summary = play(tmp_path, GRID_WORLD, **given, Sequences=2)
    assert (code, summary["actions"]) == (0, 16)
    assert weights(tmp_path)["sorts"][:2] == ["move up", "move down"]


def test_workers_train_one_network(tmp_path):
    code, summary = play(tmp_path, GRID_WORLD, **LEARNER, Workers=2, Sequences=4, SequenceLength=8)
    assert (code, summary["workers"]) == (0, 2)
    assert sorted(json.loads(attachments(tmp_path)["curves: Reward by episode"])["episode"]) == sorted(rewards(summary))


def test_the_cartpole_example_runs_with_the_references_values(tmp_path):
    reference = {"LearningRate": 3e-5, "TargetUpdateSteps": 200, "BatchSize": 256, "Gamma": 1, "ReplayMemory": 10000}
    reference |= {"KernelSize": 5, "FrameStack": 3, "FrameDifferences": "false", "GroupNorm": "false", "ReturnSteps": 1}
    reference |= {"Epsilon": 1, "FinalEpsilon": 0.01, "EpsilonDecay": 10, "DefaultValue": 0, "ValueScale": 1}
    code, summary = play(tmp_path, example="cartpole_dqn", **reference, WarmUpSteps=6, Sequences=1, SequenceLength=8)
    assert (code, rewards(summary)) == (0, [8])
    assert np.shape(weights(tmp_path)["convolutions.3.0.weight"]) == (32, 32, 5, 5)
