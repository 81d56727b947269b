import numpy as np
import pytest
import torch

from testar_rl.config.schema import Settings
from testar_rl.learning.deep.curves import running_means
from testar_rl.learning.deep.memory import Experience, Memory, Returns
from testar_rl.learning.deep.network import Batch, Network
from testar_rl.learning.deep.trainer import Trainer
from testar_rl.learning.deep.views import NO_PLACE, View

SMALL = {
    "frame_width": 32,
    "frame_height": 32,
    "frame_stack": 1,
    "convolution_channels": (8, 8, 8, 8),
    "kernel_size": 3,
}
BLANK = np.zeros((32, 32), np.uint8)


def view(moves, frame=BLANK):
    return View((frame,), np.array([(it, NO_PLACE, NO_PLACE) for it in range(moves)], np.float32).reshape(-1, 3))


def test_returns_span_several_steps_and_bootstrap_only_if_cut_short():
    returns = Returns(2)
    assert returns.add(Experience("a", 0, 1, 0.5, "b")) == []
    assert returns.add(Experience("b", 1, 2, 0.5, "c")) == [("a", 0, 2, 0.25, "c")]
    assert returns.add(Experience("c", 0, 4, 0.0, "d")) == [("b", 1, 4, 0, "d"), ("c", 0, 4, 0, "d")]
    returns.add(Experience("a", 0, 1, 0.5, "b"))
    assert returns.drain() == [("a", 0, 1, 0.5, "b")]


def test_replay_follows_the_priorities_weighs_against_them_and_forgets_the_oldest():
    memory = Memory(Settings(replay_memory=2, priority_alpha=0.5), seed=1)
    for name in ("forgotten", "large", "small"):
        memory.add(name)
    memory.prioritise(np.array([0, 1]), np.array([1, -9]))
    sample = memory.sample(1000, beta=1)
    assert sample.experiences.count("large") == pytest.approx(750, abs=2)
    assert dict(zip(sample.experiences, sample.weights, strict=True)) == pytest.approx(
        {"small": 1, "large": 1 / 3}, 1e-3
    )


def test_the_dueling_head_centres_the_advantages_of_the_actions_on_offer():
    network = Network(Settings(**SMALL), sorts=3)
    torch.nn.init.normal_(network.advantages.weight)
    torch.nn.init.constant_(network.value.bias, 7)
    three, two = network(Batch.of([view(3), view(2)], torch.device("cpu"))).tolist()
    assert np.mean(three) == pytest.approx(7) == np.mean(two[:2])
    assert two[0] != two[1]
    assert two[2] == -np.inf


def test_the_online_network_picks_the_next_action_and_the_target_network_values_it():
    trainer = Trainer(Settings(**SMALL, default_value=10, value_scale=2), sorts=2, seed=1)
    trainer._online = lambda batch: torch.tensor([[1.0, 3.0]] * 2)  # Q-values of 12 and 16
    trainer._target = lambda batch: torch.tensor([[9.0, 5.0]] * 2)  # 28 and 20
    errors = trainer.errors([Experience(view(2), 0, 4, 0.5, view(2)), Experience(view(2), 1, 4, 0, view(0))])
    assert (2 * errors).tolist() == [12 - (4 + 0.5 * 20), 16 - 4]


def test_it_learns_to_pick_a_widget_by_its_looks_wherever_it_is():
    rng = np.random.default_rng(1)
    spots = [(x, y) for x in (4, 12, 20, 28) for y in (4, 12, 20, 28)]

    def screen():
        """Two to four buttons, of which the first is the bright one."""
        chosen = rng.permutation(spots)[: rng.integers(2, 5)]
        frame = BLANK.copy()
        for number, (x, y) in enumerate(chosen):
            frame[y - 3 : y + 3, x - 3 : x + 3] = 90 if number else 255
        return View((frame,), np.array([(0, x / 32, y / 32) for x, y in chosen], np.float32))

    trainer = Trainer(Settings(**SMALL, learning_rate=0.005, warm_up_steps=1), sorts=1, seed=1)
    for step in range(1, 80):
        tries = [(screen(), int(rng.integers(2))) for _ in range(8)]
        trainer.exchange([Experience(seen, action, float(not action), 0, view(0)) for seen, action in tries], step)
    trainer.wait()
    values = [trainer.values(screen()) for _ in range(40)]
    assert sum(first > max(others) for first, *others in values) >= 38


def test_the_running_mean_spans_a_hundred_episodes():
    means = running_means(list(range(102)))
    assert (means[:2], means[-1]) == ([0, 0.5], 51.5)
