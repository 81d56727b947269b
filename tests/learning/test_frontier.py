from contextlib import closing

from benchmarks.games import steps_to_goal
from benchmarks.random_doorkey import expected_steps
from testar_rl.model.store import ModelReader
from tests.support.games import GRID_WORLD, play


def test_the_default_explorer_gets_through_the_locked_door_in_a_fifth_of_randoms_steps():
    assert steps_to_goal(["GameSeed=1", "Seed=1", "Sequences=5"]) < expected_steps(layout=1) / 5


def test_it_tries_every_move_in_every_state_and_goes_on_from_a_stored_model(tmp_path):
    def untried(run, sequences):
        play(
            tmp_path / run, GRID_WORLD, ModelFile=tmp_path / "model.db", GameArguments="map=cliff", Sequences=sequences
        )
        with closing(ModelReader(tmp_path / "model.db")) as reader:
            return sum(not it.count for records in reader.load().actions.values() for it in records.values())

    # Twelve moves end an episode on this map, so 13 episodes suffice only if none of them is made twice.
    assert untried("first", 7) > 0
    assert untried("second", 6) == 0
