import json

from benchmarks.bombadil import tally


def test_actions_and_their_time_are_summed_over_restarts(tmp_path):
    traces = [[(0, None), (1, "Reload"), (4, {"TypeText": {}})], [(50, None), (52, {"Click": {}})]]
    for number, states in enumerate(traces):
        lines = [json.dumps({"timestamp": second * 10**6, "action": action}) for second, action in states]
        (tmp_path / f"bombadil-{number}").mkdir()
        (tmp_path / f"bombadil-{number}/trace.jsonl").write_text("\n".join([*lines, '{"cut sh']))
    assert tally(tmp_path) == (3, 6)
    assert tally(tmp_path, typing=False) == (2, 3)
