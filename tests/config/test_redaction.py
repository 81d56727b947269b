import html
import json
from urllib.parse import quote, quote_plus

from hypothesis import given, settings
from hypothesis import strategies as st

from testar_rl.config.redaction import redact


@settings(derandomize=True, database=None, deadline=None)
@given(
    secret=st.text("ab1 &<\"'%+/\\é😀", min_size=4),
    write=st.sampled_from([str, quote, quote_plus, html.escape, lambda text: json.dumps(text)[1:-1]]),
)
def test_a_secret_is_found_however_it_is_encoded(secret, write):
    assert redact(f"x={write(secret)};", {secret: "${S}"}) == "x=${S};"


def test_the_longest_secret_wins_and_placeholders_stay():
    secrets = {"Pass": "${Password}", "Passport": "${ID}"}
    assert redact(redact("Passport Pass", secrets), secrets) == "${ID} ${Password}"


def test_a_very_short_secret_is_found_only_as_a_word():
    assert redact("pin=12&order=1234", {"12": "${PIN}"}) == "pin=${PIN}&order=1234"
