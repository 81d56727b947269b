"""Writes the reports of a run's folder, from that folder alone."""

from pathlib import Path

from testar_rl.reports.html.pages import report_page
from testar_rl.reports.junit import junit_xml
from testar_rl.reports.output import write_output
from testar_rl.reports.regression import regression_test
from testar_rl.reports.results import Results


def write_reports(folder: Path) -> None:
    results = Results.read(folder)
    write_output(folder / "junit.xml", [junit_xml(results)])
    for each in results.faults:
        if recording := each.recording():
            write_output(each.test_path, [regression_test(each.fault, recording)])
    write_output(folder / "report.html", report_page(results))
