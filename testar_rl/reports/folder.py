"""Writes the reports of a run's folder, from that folder alone."""

from pathlib import Path

from testar_rl.engine.recording import write_whole
from testar_rl.reports.junit import junit_xml
from testar_rl.reports.results import Results


def write_reports(folder: Path) -> None:
    write_whole(folder / "junit.xml", junit_xml(Results.read(folder)))
