"""An app far beyond the stated limits is explored within a cap on our memory, and is not blamed for our cuts."""

import psutil
import pytest

from tests.support.running import running
from tests.support.site import Site

CAP = 1_000_000_000
PAGES = {
    "wide and wordy": f"<title>{'t' * 10**6}</title><p hidden>{'x' * 10**7}</p><button>{'word ' * 10**4}</button>"
    + "<button>Go</button>" * 10_100,
    "deep": """<body><button>Top</button><script>let it = document.body;
        for (let i = 0; i < 1500; i++) it = it.appendChild(document.createElement("span"));
        it.innerHTML = "<button>Bottom</button>"</script>""",
}


@pytest.mark.parametrize("page", PAGES)
def test_a_page_beyond_the_limits(page, tmp_path):
    with Site() as site:
        site.routes["/"] = lambda _: (200, {}, PAGES[page])
        with running(tmp_path / "run", site.url, Sequences=1, SequenceLength=1, TimeToFreeze=60) as run:
            run.until(lambda _: True)
            psutil.Process(run.process.pid).rlimit(psutil.RLIMIT_DATA, (CAP, CAP))
            code, output, result = run.finish()
    assert (code, result["actions"]) == (0, 1), output
    assert (run.folder / "sequences/0001.jsonl").stat().st_size < 5000
    assert "The rest of it was left out" in output, output
