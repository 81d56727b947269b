"""junit.xml: one test case for the run itself and one for each fault."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from testar_rl.reports.results import FaultFolder, Results
from testar_rl.reports.terminal import one_line
from testar_rl.reports.wording import counted, kind_in_words, printable, standing


def junit_xml(results: Results) -> str:
    summary = results.summary
    root = Element("testsuites", name="testar-rl")
    suite = _add(root, "testsuite", name=summary.app or "testar-rl", timestamp=summary.started[:19])
    _add(_add(suite, "properties"), "property", name="seed", value=str(summary.seed))
    run = _add(suite, "testcase", classname="testar-rl.run", name="exploration", time=f"{summary.seconds:.3f}")
    if results.trouble:
        _add(run, "error", results.trouble, message=one_line(results.trouble, 300))
    totals = f"{counted(summary.actions, 'action')}, {counted(summary.states, 'state')}."
    _add(run, "system-out", "\n".join([totals, *summary.notes]))
    for folder in results.faults:
        _add_fault(suite, folder)
    counts = {"tests": "testcase", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}
    for element in (root, suite):
        element.attrib |= {name: str(len(suite.findall(path))) for name, path in counts.items()}
        element.set("time", run.attrib["time"])
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _add_fault(suite: Element, folder: FaultFolder) -> None:
    """The name is free of the message, which may vary, so that a CI server can follow the fault from run to run."""
    fault = folder.fault
    case = _add(suite, "testcase", classname="testar-rl.faults", name=f"{fault.id} {kind_in_words(fault.kind)}")
    case.set("time", f"{fault.shrink_seconds:.3f}")
    message = one_line(fault.message, 300)
    steps = "\n".join(f"{number}. {step}" for number, step in enumerate(fault.description, 1))
    heading = f"{fault.message}   {fault.source}".rstrip() + f"\n({standing(fault)}) {fault.remark}".rstrip()
    text = "\n\n".join(filter(None, [heading, steps, folder.replay_command, fault.details]))
    if fault.known:
        _add(case, "skipped", text, message=f"Known fault: {message}")
    else:
        _add(case, "failure", text, message=message, type=fault.kind)


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    element = SubElement(parent, tag, {name: printable(value) for name, value in attributes.items()})
    element.text = printable(text)
    return element
