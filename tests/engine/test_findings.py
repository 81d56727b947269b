from testar_rl.core.faults import Fault, FaultKind
from testar_rl.core.steps import Step
from testar_rl.core.widgets import Kind
from testar_rl.engine.findings import Findings, Move


def failed(path, source="", exception=""):
    return Fault(f"500 GET {path}", FaultKind.HTTP_ERROR, source, cause=path, exception=exception)


def found(*faults, known=None):
    """Each comes with a shorter history than the one before."""
    findings = Findings(known, lambda _: None)
    for index, fault in enumerate(faults):
        findings.add(fault, [Move(Step(Kind.BACK), "state")] * (len(faults) - index), 0, None, 0)
    return [(it.fault.message, it.seen, len(it.steps)) for it in findings.new]


def test_one_exception_on_many_pages_is_one_fault_with_steps_that_give_its_own_id():
    kettle, teapot = failed("/kettle", "wiki.py:9", "KeyError: 17"), failed("/teapot", "wiki.py:9", "KeyError: 4")
    assert found(kettle, teapot) == [("500 GET /kettle", 2, 2)]


def test_it_is_known_under_any_of_its_ids(tmp_path):
    kettle, teapot = failed("/kettle", "wiki.py:9", "KeyError"), failed("/teapot", "wiki.py:9", "KeyError")
    (tmp_path / "known.txt").write_text(teapot.id)
    assert found(kettle, teapot, known=tmp_path / "known.txt") == []


def test_another_line_another_exception_or_no_traceback_is_another_fault():
    causes = [("wiki.py:9", "KeyError: 1"), ("wiki.py:30", "KeyError: 1"), ("wiki.py:9", "TypeError"), (), ()]
    assert len(found(*(failed(f"/{name}", *cause) for name, cause in zip("abcde", causes, strict=True)))) == 5
