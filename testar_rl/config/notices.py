"""What to tell the user about settings that are allowed but do not do what they may seem to."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from testar_rl.config.attributes import DESKTOP_TAGS, WEB_TAGS, game_attributes, tag_of
from testar_rl.config.describe import holds
from testar_rl.config.entries import Entry
from testar_rl.config.keys import FIELDS, spelling
from testar_rl.config.schema import Settings, key_of
from testar_rl.config.start_url import is_page, tokens
from testar_rl.core.registry import did_you_mean


def notices_on(
    latest: Mapping[str, Entry], in_file: Sequence[Entry], settings: Settings, unheeded: Iterable[str]
) -> tuple[str, ...]:
    notices = [*_repeats(in_file), *_punctuation(latest), *_unused_parts(latest, settings), *_empty_tags(settings)]
    for_other_apps = (field for field in settings.model_fields_set if not settings.applies(field))
    if unused := sorted(map(key_of, {*unheeded, *for_other_apps})):
        notices.append(f"Not used with this kind of app or this choice of learner: {', '.join(unused)}.")
    if idle := sorted((key for key in latest if key not in FIELDS), key=str.lower):
        notices.append(f"These keys have no effect here: {', '.join(idle)}.")
    return tuple(map(settings.redact, notices))


def _empty_tags(settings: Settings) -> Iterator[str]:
    filled = WEB_TAGS if settings.sut_connector == "WEB_DRIVER" else DESKTOP_TAGS
    for field in ("tags_to_filter", "tags_for_suspicious_oracle", "abstract_state_attributes"):
        if field in settings.model_fields_set and settings.sut_connector_value:
            for name in getattr(settings, field):
                if tag_of(name) not in filled:
                    hint = "" if tag_of(name) != name else did_you_mean(name, filled)
                    yield f"{name} in {key_of(field)} has no effect: this kind of app has no such property.{hint}"


def _punctuation(latest: Mapping[str, Entry]) -> Iterator[str]:
    for key, entry in latest.items():
        if key in FIELDS and not re.search("Command|SUTConnectorValue", key):
            if re.fullmatch('".*"', entry.value) and holds(FIELDS[key], str):
                yield f"The quotes in {key} are part of its value."
            if re.search(r"\s#", entry.value):
                yield f"The text from # on in {key} is part of its value, not a comment."


def _repeats(entries: Sequence[Entry]) -> Iterator[str]:
    last = {spelling(entry.key): entry for entry in entries}
    repeated = (key for entry in entries if (key := spelling(entry.key)) in FIELDS and entry.value != last[key].value)
    for key in dict.fromkeys(repeated):
        yield f"{key} is given more than once. The last one counts: {last[key].place}."


def _unused_parts(latest: Mapping[str, Entry], settings: Settings) -> Iterator[str]:
    if "ProtocolClass" in latest and latest["ProtocolClass"].value and settings.protocol_class is None:
        yield "ProtocolClass names one of TESTAR's generic protocols, so the built-in behaviour is used."
    if "AbstractStateAttributes" in latest and (dropped := game_attributes(latest["AbstractStateAttributes"].value)):
        yield f"These AbstractStateAttributes have no effect here: {', '.join(dropped)}."
    if settings.sut_connector == "WEB_DRIVER":
        unused = [token for token in tokens(settings.sut_connector_value) if not is_page(token)]
        if unused:
            yield f"Only the URL in SUTConnectorValue is used, not {' '.join(unused)}. BrowserPath names a browser."
