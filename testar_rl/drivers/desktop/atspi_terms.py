"""AT-SPI's numbers for roles and states, from its enumerations AtspiRole and AtspiStateType."""

from testar_rl.drivers.desktop.nodes import FILE_CHOOSER, SCROLLER

PASSWORD_TEXT = 40
TOGGLE_BUTTON = 62

_ROLES = {
    "alert": (2, 101, 102),
    "button": (43, TOGGLE_BUTTON, 129),
    "canvas": (5, 6, 18, 60),
    "cell": (56,),
    "checkbox": (7,),
    "columnheader": (10, 57),
    "combobox": (11,),
    "dialog": (16, 28),
    "document": (82, 92, 93, 94, 95, 96),
    FILE_CHOOSER: (19,),
    "heading": (83,),
    "img": (26, 27),
    "link": (88,),
    "list": (31, 98),
    "listitem": (32,),
    "menu": (33, 41),
    "menubar": (34,),
    "menuitem": (35,),
    "menuitemcheckbox": (8,),
    "menuitemradio": (45,),
    "progressbar": (42, 103),
    "radio": (44,),
    "row": (90,),
    "rowheader": (47, 58),
    "scrollbar": (48,),
    SCROLLER: (49, 68),
    "separator": (50, 59),
    "slider": (51,),
    "spinbutton": (52,),
    "status": (54,),
    "switch": (130,),
    "tab": (37,),
    "table": (55,),
    "tablist": (38,),
    "text": (29, 81, 116),
    "textbox": (PASSWORD_TEXT, 61, 77, 79),
    "toolbar": (63,),
    "tooltip": (64,),
    "tree": (65, 66),
    "treeitem": (91,),
}
ARIA_ROLES = {number: role for role, numbers in _ROLES.items() for number in numbers}

ACTIVE = 1 << 1
CHECKED = 1 << 4
EDITABLE = 1 << 7
EXPANDABLE = 1 << 9
EXPANDED = 1 << 10
FOCUSABLE = 1 << 11
FOCUSED = 1 << 12
MODAL = 1 << 16
MULTI_LINE = 1 << 17
PRESSED = 1 << 20
SELECTED = 1 << 23
SENSITIVE = 1 << 24
SHOWING = 1 << 25
VISIBLE = 1 << 30
REQUIRED = 1 << 33
IS_DEFAULT = 1 << 39
READ_ONLY = 1 << 43

LABELLED_BY = 2
SCREEN, WINDOW = 0, 1
