"""TESTAR's names for a widget's properties: the tags of filters and oracles, and the attributes of states."""

import re
from typing import Annotated

from pydantic import AfterValidator

from testar_rl.config.fields import Texts, split_on
from testar_rl.core.registry import did_you_mean

_DESKTOP = """ControlType IsEnabled Title HelpText AutomationId ClassName FrameworkId OrientationId IsContentElement
    IsControlElement HasKeyboardFocus IsKeyboardFocusable ItemType ItemStatus Path AccelatorKey AccessKey AriaProperties
    AriaRole IsPassword IsPeripheral IsRequiredForForm LandmarkType GroupLevel LiveSetting SetPosition SetSize Rotation
    Representation AnnotationPattern DockPattern DragPattern DropTargetPattern ExpandCollapsePattern GridItemPattern
    GridPattern InvokePattern ItemContainerPattern LegacyIAccessiblePattern MultipleViewPattern ObjectModelPattern
    RangeValuePattern ScrollItemPattern ScrollPattern SelectionItemPattern SelectionPattern SpreadsheetPattern
    SpreadsheetItemPattern StylesPattern SynchronizedInputPattern TableItemPattern TablePattern TextChildPattern
    TextPattern TextPattern2 TogglePattern TransformPattern TransformPattern2 ValuePattern VirtualizedItemPattern
    WindowPattern"""
_WEB = """Id Name TagName TextContent InnerText Title Href Value Style Target Alt Type CssClasses Display IsOffScreen
    Src Placeholder IsDisabled AriaLabel AriaLabelledBy"""

ATTRIBUTES = (*(f"Widget{name}" for name in _DESKTOP.split()), *(f"WebWidget{name}" for name in _WEB.split()))
_SPELLINGS = {name.lower(): name for name in ATTRIBUTES}

_EVERYWHERE = "Title Desc ControlType Role Path Enabled IsEnabled ValuePattern"
_ON_DESKTOPS = """HelpText ToolTipText AutomationId ClassName FrameworkId OrientationId HasKeyboardFocus
    IsKeyboardFocusable IsPassword IsRequiredForForm IsControlElement AriaRole TogglePattern"""
WEB_TAGS = (*_EVERYWHERE.split(), *(f"Web{name}" for name in _WEB.split()))
DESKTOP_TAGS = (*_EVERYWHERE.split(), *_ON_DESKTOPS.split())
"""The tags that the drivers can fill."""
_TAG_SPELLINGS = {tag.lower(): tag for tag in (*WEB_TAGS, *DESKTOP_TAGS)}


def tag_of(attribute: str) -> str:
    """The widget tag that holds an attribute: WebId for WebWidgetId."""
    return attribute.replace("Widget", "", 1)


def game_attributes(text: str) -> list[str]:
    """The attributes of TESTAR's iv4xr fork in a list. They are allowed, and dropped."""
    return re.findall(r"\biv4xr\w+", text, re.IGNORECASE)


def _known(names: tuple[str, ...]) -> tuple[str, ...]:
    names = tuple(name for name in names if name not in game_attributes(name))
    for name in names:
        if name.lower() not in _SPELLINGS:
            allowed = "Allowed are TESTAR's, such as WidgetControlType, WidgetTitle, WidgetPath and WebWidgetId."
            raise ValueError(f"There is no attribute {name}.{did_you_mean(name, ATTRIBUTES)} {allowed}")
    return tuple(sorted({_SPELLINGS[name.lower()] for name in names}))


def _respelt(tags: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(_TAG_SPELLINGS.get(tag.lower(), tag) for tag in tags)


Tags = Annotated[Texts, AfterValidator(_respelt)]
StateAttributes = Annotated[tuple[str, ...], split_on(","), AfterValidator(_known)]
