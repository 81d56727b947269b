"""The size of a large report, and how long it takes to open: `python -m benchmarks.report_size`."""

import time
from contextlib import closing
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from PIL import Image, ImageDraw

from benchmarks.synthetic import TRANSITIONS_PER_STATE, state_id, write_model
from benchmarks.tables import spread, table, verdict
from testar_rl.config.schema import Settings
from testar_rl.core.events import Finding
from testar_rl.core.faults import Fault
from testar_rl.core.steps import Step
from testar_rl.core.targets import Target
from testar_rl.core.widgets import Kind, Rect
from testar_rl.drivers.web.browser import Browser
from testar_rl.engine.recording import FORMAT, Header, Recording
from testar_rl.reports.folder import write_reports
from testar_rl.reports.summary import FILE_NAME, FaultSummary, Summary

FAULTS, STEPS, UNTRIED_PER_STATE = 20, 5, 40


@cache
def _page_of_text(seed: int) -> Image.Image:
    random, image = Random(seed), Image.new("RGB", (1280, 800), "white")
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 1280, 60), fill=f"hsl({seed * 37 % 360}, 50%, 35%)")
    for top in range(90, 780, 26):
        words = ("".join(random.choices("etaoinshrdlu", k=random.randint(2, 9))) for _ in range(random.randint(4, 24)))
        draw.text((40, top), " ".join(words), fill="#222", font_size=16)
    return image


def screenshot(number: int) -> bytes:
    """Full of text, which compresses badly. No two are the same."""
    image, file = _page_of_text(number % 10).copy(), BytesIO()
    ImageDraw.Draw(image).text((40, 12), f"Page {number}", fill="white", font_size=32)
    image.save(file, "jpeg", quality=70)
    return file.getvalue()


def write_run(folder: Path, states: int) -> None:
    write_model(folder / "model.db", states, UNTRIED_PER_STATE, screenshot)
    summary = Summary(app="Made-up app", finished=True, states=states, transitions=states * TRANSITIONS_PER_STATE)
    steps = [Step(Kind.CLICK, Target("button", "Next", bounds=Rect(40, 90, 200, 24)))] * STEPS
    for number in range(FAULTS):
        fault = Fault(f"Fault {number}", cause=str(number))
        summary.faults.append(FaultSummary.of(Finding(fault, steps, [state_id(0), state_id(number % states)])))
        recording = folder / summary.faults[-1].replay
        recording.parent.mkdir(parents=True)
        Recording(recording, Header(format=FORMAT, settings={}, fault=fault), steps).write()
        for name in ("screenshot", *(f"step-{step + 1}" for step in range(STEPS))):
            recording.with_name(f"{name}.jpg").write_bytes(screenshot(number))
    (folder / FILE_NAME).write_text(summary.model_dump_json())


def seconds_to_open(report: Path) -> float:
    """In a new browser, until the page has loaded and its graph has been drawn."""
    with closing(Browser(Settings())) as browser:
        page = browser.process.new_page(viewport={"width": 1440, "height": 900})
        started = time.perf_counter()
        page.goto(report.as_uri())
        page.wait_for_selector("[data-drawn]")
        return time.perf_counter() - started


def main(states: Annotated[int, typer.Option(min=1)] = 2000, opens: Annotated[int, typer.Option(min=1)] = 5) -> None:
    """Write and open the report of a made-up run: 20 faults, and a screenshot and 50 actions for each state."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_run(folder, states)
        started = time.perf_counter()
        write_reports(folder)
        writing = time.perf_counter() - started
        size = (folder / "report.html").stat().st_size / 1e6
        times = [seconds_to_open(folder / "report.html") for _ in range(opens)]
    row = [f"{states:,}", f"{writing:.1f}", f"{size:.1f}", spread(times, 2), verdict(size < 30 and median(times) < 3)]
    print(table(["States", "Seconds to write", "MB", "Seconds to open", "Under 30 MB and 3 s"], [row]))


if __name__ == "__main__":
    typer.run(main)
