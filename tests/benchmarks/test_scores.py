"""The arithmetic behind the benchmarks' verdicts."""

import pytest
import typer

from benchmarks import shrinking
from benchmarks.apps.planted import UNPLANNED, planted_faults
from benchmarks.contenders import Result
from benchmarks.options import variant
from benchmarks.scores import Scores


def runs(*sizes):
    return {seed: Result(dict.fromkeys(map(str, range(size)), 1.0), 1, 1) for seed, size in enumerate(sizes)}


def test_coverage_is_compared_by_medians_and_their_geometric_mean():
    results = {
        ("trac", "default"): runs(10, 80, 90),
        ("trac", "bombadil"): runs(10, 10, 70),
        ("django", "default"): runs(10),
        ("django", "bombadil"): runs(25),
    }
    report = Scores(results, 60, {"trac": (100, 6), "django": (40, 2)}).report()
    assert "| trac | 80 (10 to 90) | 10 (10 to 70) | 100 (6 runs) | 80% |" in report
    assert "| 1.79x: trac 8.00x, django 0.40x | NOT met |" in report
    assert "| Ahead of every contender on trac | 8.00x bombadil | met |" in report
    assert "| Ahead of every contender on django | 0.40x bombadil | NOT met |" in report


def test_only_planted_faults_count_and_early_ones_only_until_a_fifth_of_the_time():
    names = list(planted_faults("shop"))
    ours = Result(dict(zip(names, [1, 12, 13, 14, 15], strict=False)) | {f"{UNPLANNED}KeyError": 1}, 1, 1)
    random = Result(dict.fromkeys(names[:3], 50), 1, 1)
    report = Scores({("shop", "default"): {1: ours}, ("shop", "random"): {1: random}}, 60, {}).report()
    assert "| 95% of the planted faults | 5 of 6 (83%) | NOT met |" in report
    assert "| 2 against 3 | NOT met |" in report
    assert f"| shop | {UNPLANNED}KeyError |" in report


def test_a_seed_that_is_missing_on_one_app_is_left_out_of_the_total():
    scores = Scores({("shop", "default"): runs(1, 2), ("staff", "default"): runs(3)}, 60, {})
    assert scores.counts(["shop", "staff"], "default") == [4]


def test_a_fault_that_does_not_reproduce_is_not_called_short():
    def fault(steps, planted):
        return shrinking.Shrunk("shop", 1, "500", steps, 2.0, planted, on_fixed=0)

    report = shrinking.report([fault(4, "unit_price"), fault(5, "unit_price"), fault(1, None)])
    assert "| 98% reproduce on a fresh copy | 2 of 3 (67%) | NOT met |" in report
    assert "minimum | 1 of 3 (33%) | NOT met |" in report


def test_a_variant_is_a_name_and_settings_whose_values_may_hold_commas():
    assert variant("plain:A=x,y,B=m:C") == ("plain", {"A": "x,y", "B": "m:C"})
    for bad in ("plain", "../up:A=1"):
        with pytest.raises(typer.BadParameter):
            variant(bad)
