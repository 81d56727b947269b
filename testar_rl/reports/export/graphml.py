"""GraphML, for yEd, Cytoscape and networkx."""

from collections.abc import Iterator

from testar_rl.model.store import ModelReader
from testar_rl.reports.export.rows import STATE_TYPES, TRANSITION_TYPES, Attributes, states, transitions, xml


def graphml(reader: ModelReader) -> Iterator[str]:
    model = reader.load()
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for owner, types in (("node", STATE_TYPES), ("edge", TRANSITION_TYPES)):
        for name, kind in types.items():
            yield f'<key id="{owner}_{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>\n'
    yield '<graph edgedefault="directed">\n'
    for state, attributes in states(model):
        yield f'<node id="{xml(state)}">{_data("node", attributes)}</node>\n'
    for number, (source, target, attributes) in enumerate(transitions(model)):
        yield f'<edge id="e{number}" source="{xml(source)}" target="{xml(target)}">{_data("edge", attributes)}</edge>\n'
    yield "</graph>\n</graphml>\n"


def _data(owner: str, attributes: Attributes) -> str:
    return "".join(f'<data key="{owner}_{name}">{xml(value)}</data>' for name, value in attributes.items())
