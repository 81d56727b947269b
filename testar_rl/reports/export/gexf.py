"""GEXF 1.2, for Gephi and networkx."""

from collections.abc import Iterator

from testar_rl.model.store import ModelReader
from testar_rl.reports.export.rows import STATE_TYPES, TRANSITION_TYPES, Attributes, states, transitions, xml


def gexf(reader: ModelReader) -> Iterator[str]:
    model = reader.load()
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
    yield '<graph defaultedgetype="directed" mode="static">\n'
    for owner, types in (("node", STATE_TYPES), ("edge", TRANSITION_TYPES)):
        yield f'<attributes class="{owner}" mode="static">\n'
        for name, kind in types.items():
            if name != "label":
                yield f'<attribute id="{name}" title="{name}" type="{kind}"/>\n'
        yield "</attributes>\n"
    yield "<nodes>\n"
    for state, attributes in states(model):
        yield _element("node", f'id="{xml(state)}"', attributes)
    yield "</nodes>\n<edges>\n"
    for number, (source, target, attributes) in enumerate(transitions(model)):
        yield _element("edge", f'id="e{number}" source="{xml(source)}" target="{xml(target)}"', attributes)
    yield "</edges>\n</graph>\n</gexf>\n"


def _element(tag: str, identity: str, attributes: Attributes) -> str:
    label = xml(attributes.pop("label"))
    values = "".join(f'<attvalue for="{name}" value="{xml(value)}"/>' for name, value in attributes.items())
    return f'<{tag} {identity} label="{label}"><attvalues>{values}</attvalues></{tag}>\n'
