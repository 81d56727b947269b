"""How long the web driver takes to read pages of growing size: `python -m benchmarks.page_size`."""

import argparse
import statistics
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from testar_rl.config.schema import Settings
from testar_rl.drivers.web.driver import WebDriver

_ROW = (
    '<tr><td>{0}</td><td><a href="#/orders/{0}">Order {0}</a></td><td><b>Ann</b> <i>Lee</i></td>'
    "<td><button>Cancel</button></td></tr>"
)
_CARD = (
    '<div class="card"><div><h3>Item {0}</h3><p>Some <b>bold</b> and <i>slanted</i> text.</p></div>'
    '<p><span>In stock</span></p><a href="#/items/{0}">Open</a></div>'
)
_SECTION = (
    '<section><a href="#part-{0}">Part {0}</a>' + "<p>Some <b>bold</b> and <i>slanted</i> text.</p>" * 6 + "</section>"
)
_PAGES = {
    "table": ("<table>{}</table>", _ROW),
    "cards": ("<main>{}</main>", _CARD),
    "prose": ("<main>{}</main>", _SECTION),
}


def measure(file: Path, repeats: int) -> tuple[int, str, list[float]]:
    """The page's elements, the widgets found, and the seconds that each reading took."""
    with closing(WebDriver(Settings(sut_connector_value=file.as_uri(), time_to_freeze=120))) as driver:
        driver.open()
        driver.begin()
        assert driver.page
        times = []
        for _ in range(repeats):
            start = time.perf_counter()
            widgets = driver.observe().widgets
            times.append(time.perf_counter() - start)
        found = f"{len(widgets)} (cut at the limit)" if driver.notes else str(len(widgets))
        return driver.page.evaluate("document.querySelectorAll('*').length"), found, times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000, 100_000])
    parser.add_argument("--repeats", type=int, default=7)
    arguments = parser.parse_args()
    print("| Page | Elements | Widgets | First read (ms) | Median (ms) | Median per element (µs) |")
    print("|---|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        file = Path(folder, "page.html")
        for name, (frame, item) in _PAGES.items():
            for size in arguments.sizes:
                items = "".join(map(item.format, range(size // item.count("</"))))
                file.write_text(f"<!doctype html>{frame.format(items)}", encoding="utf-8")
                elements, widgets, times = measure(file, arguments.repeats)
                first, median = times[0] * 1e3, statistics.median(times) * 1e3
                print(
                    f"| {name} | {elements} | {widgets} | {first:.0f} | {median:.0f} | {median / elements * 1e3:.1f} |"
                )


if __name__ == "__main__":
    main()
