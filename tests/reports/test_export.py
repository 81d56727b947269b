import json
import subprocess
from xml.etree import ElementTree

import networkx as nx
import pytest

from testar_rl.core.errors import SetupError
from testar_rl.reports.export import export
from tests.support.command import command, summary
from tests.support.results import HOSTILE, write_model


def read_dot(path):
    drawn = json.loads(subprocess.check_output(["dot", "-Tdot_json", path]))
    graph = nx.MultiDiGraph()
    graph.add_nodes_from((node["_gvid"], node) for node in drawn.get("objects", []))
    graph.add_edges_from((edge["tail"], edge["head"], edge) for edge in drawn.get("edges", []))
    return graph


READERS = {
    "graphml": nx.read_graphml,
    "gexf": nx.read_gexf,
    "json": lambda path: nx.node_link_graph(json.loads(path.read_text()), edges="edges"),
    "dot": read_dot,
}


def exported(source, folder, name):
    export(source, folder / "graph", name)
    return READERS[name](folder / "graph")


@pytest.mark.parametrize("name", READERS)
def test_the_graph_has_the_runs_states_transitions_counts_and_values(run, tmp_path, name):
    graph = exported(run, tmp_path, name)
    assert graph.is_directed()
    assert (len(graph), graph.number_of_edges()) == (summary(run)["states"], summary(run)["transitions"])
    edges = {
        (graph.nodes[source]["location"], edge["label"], graph.nodes[target]["location"]): edge
        for source, target, edge in graph.edges(data=True)
    }
    stay = edges["/shop", 'click button "Stay"', "/shop"]
    assert (int(stay["count"]), float(stay["q"])) == (2, 0.25)
    assert edges["/cart", "goto", "/shop"]["kind"] == "goto"
    assert [node["location"] for _, node in graph.nodes(data=True) if node["initial"] in (True, "true")] == ["/"]


@pytest.mark.parametrize("name", ["graphml", "gexf", "json"])
def test_the_apps_text_comes_back_as_it_was(run, tmp_path, name):
    assert f"/{HOSTILE}" in dict(exported(run, tmp_path, name).nodes(data="title")).values()


def test_graphviz_draws_the_apps_text_as_it_was(run, tmp_path):
    export(run, tmp_path / "graph.dot")
    picture = ElementTree.fromstring(subprocess.check_output(["dot", "-Tsvg", tmp_path / "graph.dot"]))
    assert f'click button "{HOSTILE}"' in [text.text for text in picture.iterfind(".//{*}text")]


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize("text", ["\x00\x1b\uffff\r\n\t", "\\", "é" * 20_000], ids=["control", "backslash", "long"])
def test_text_that_a_format_cannot_hold_does_not_break_the_file(tmp_path, name, text):
    write_model(tmp_path / "model.db", {f"/{text}": [text]}, [f"/{text}", text, f"/{text}"])
    assert exported(tmp_path / "model.db", tmp_path, name).number_of_edges() == 1


@pytest.mark.parametrize("name", READERS)
def test_an_empty_model(tmp_path, name):
    write_model(tmp_path / "model.db", {})
    assert len(exported(tmp_path / "model.db", tmp_path, name)) == 0


def test_json_also_has_the_untried_actions(run, tmp_path):
    start = next(node for _, node in exported(run, tmp_path, "json").nodes(data=True) if node["initial"])
    assert ('click button "Never"', 0, None) in [(it["label"], it["count"], it["q"]) for it in start["actions"]]


@pytest.mark.parametrize("name", ["model.db", "model.db-wal", "link", "summary.json", "sequences/0001.jsonl"])
def test_results_are_never_overwritten(run, name):
    (run / "link").symlink_to("model.db")
    before = {path: path.read_bytes() for path in run.rglob("*") if path.is_file()}
    with pytest.raises(SetupError, match="not overwritten"):
        export(run, run / name, "json")
    assert {path: path.read_bytes() for path in run.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize(
    ("source", "to", "name", "complaint"),
    [
        ("summary.json", "old.dot", "dot", "not a testar-rl model"),
        ("nowhere", "old.dot", "dot", "no model file"),
        ("faults", "old.dot", "dot", "not a run's folder"),
        (".", "old.dot", "grapml", "Did you mean graphml"),
        (".", "graph.png", None, "--format graphml|gexf"),
        (".", "faults", "dot", "is a folder"),
    ],
)
def test_bad_arguments_are_explained_and_cost_no_earlier_export(run, source, to, name, complaint):
    (run / "old.dot").write_text("earlier")
    with pytest.raises(SetupError, match=complaint):
        export(run / source, run / to, name)
    assert (run / "old.dot").read_text() == "earlier"


def test_the_command_writes_to_a_pipe(run):
    code, output = command("export", run / "model.db", "--format", "json", "--to", "/dev/stdout")
    assert (code, len(json.loads(output)["nodes"])) == (0, 4)
