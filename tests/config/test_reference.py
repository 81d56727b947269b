from pathlib import Path

from testar_rl.config.keys import FIELDS
from testar_rl.config.reference import page
from testar_rl.config.schema import Settings


def test_the_reference_page_is_current():
    assert (Path(__file__).parents[2] / "docs/settings.md").read_text(encoding="utf-8") == page(), "Run make docs."


def test_every_key_is_described():
    assert [key for key, field in FIELDS.items() if not Settings.model_fields[field].description] == []
    assert [key for key in FIELDS if f"| {key} |" not in page()] == []
