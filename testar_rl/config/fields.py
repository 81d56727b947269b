"""The kinds of value that a setting can have. Each takes the text of a settings file, or a ready Python value."""

import re
import warnings
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo

from testar_rl.core.registry import did_you_mean


class Section(BaseModel):
    """A group of settings. A field's name is its key in snake case, and its docstring goes on the reference page."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False, defer_build=True)


def one_of(*names: str) -> BeforeValidator:
    """Takes one of `names` in any letter case, and gives it as it is spelt here."""

    def spelling(value: Any) -> Any:
        for name in names:
            if str(value).lower() == name.lower():
                return name
        raise ValueError(f"Must be one of {', '.join(names)}.{did_you_mean(str(value), names)}")

    return BeforeValidator(spelling)


def split_on(separator: str) -> BeforeValidator:
    """Reads a list, without its blank items."""

    def split(value: Any) -> Any:
        return [item.strip() for item in value.split(separator) if item.strip()] if isinstance(value, str) else value

    return BeforeValidator(split)


def _decimal_point(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", value):
        raise ValueError(f"Could mean {value.replace(',', '')} or {value.replace(',', '.')}. Write one of those.")
    return value.replace(",", ".")


def _no_thousands(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", value):
        raise ValueError("Must be a whole number, written without a separator.")
    return _decimal_point(value)


def _compile(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    try:
        with warnings.catch_warnings(action="error", category=FutureWarning):  # Java's [a-z&&[^x]] reads otherwise here
            return re.compile(value) if value else None
    except (re.error, FutureWarning, OverflowError, RecursionError) as error:
        raise ValueError(f"Must be a regular expression in Python's syntax: {error}.") from None


def _locate(path: Path, info: ValidationInfo) -> Path:
    """The validation context maps each field to the folder of the file that gave it."""
    folder: Path = (info.context or {}).get(info.field_name, Path.cwd())
    text = str(path).removeprefix('"').removesuffix('"')  # as Windows copies a path
    if not PureWindowsPath(text).drive:
        text = text.replace("\\", "/")
    try:
        located = folder / Path(text).expanduser()
        located.resolve()
    except (RuntimeError, OSError, ValueError) as error:
        raise ValueError(f"Cannot be used as a path: {error}") from None
    return located


SECRET = "secret"
"""Marks a field whose value must appear in no output."""

Number = Annotated[float, BeforeValidator(_decimal_point)]
Positive = Annotated[Number, Field(gt=0)]
Fraction = Annotated[Number, Field(ge=0, le=1)]
Seconds = Annotated[Number, Field(ge=0, le=1e9)]
Timeout = Annotated[Number, Field(gt=0, le=86400)]
Count = Annotated[int, BeforeValidator(_no_thousands), Field(ge=1)]
Regex = Annotated[re.Pattern[str] | None, BeforeValidator(_compile)]
"""None when empty."""
Texts = Annotated[tuple[str, ...], split_on(";")]
Location = Annotated[Path, AfterValidator(_locate)]
"""An absolute path. It is written relative to the settings file, and need not exist."""
Locations = Annotated[tuple[Location, ...], split_on(";")]
Secret = Annotated[str, SECRET, Field(repr=False)]
SecretTexts = Annotated[Texts, SECRET, Field(repr=False)]
