from testar_rl.drivers.web.findings import Findings


def test_a_path_with_one_of_our_texts_has_one_cause_whenever_that_was_typed():
    findings = Findings({})
    findings.typed.append("test123")
    paths = ("/tags/test123", "/tags/test456", "/tags/Test789%20O'Neil", "/tags/42")
    assert set(map(findings.general_path, paths)) == {"/tags/#"}
    assert findings.general_path("/tags/new") == "/tags/new"
