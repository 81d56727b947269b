"""What the default explorer does in the situations that it was made for. Each holds for several seeds."""

from itertools import product
from string import ascii_lowercase

import pytest

from testar_rl.core.widgets import Widget
from tests.support.screens import button, field, link, select
from tests.support.toy import Toy

WORDS = ["".join(letters) for letters in product(ascii_lowercase, repeat=3)]


@pytest.fixture(params=range(1, 6))
def seed(request):
    return request.param


def nav(*names, **rest):
    return [link(name, f"/{name}", place="navigation", **rest) for name in names]


class Library(Toy):
    def widgets(self):
        if self.location == "/contact":
            return [field("Subject"), button("Send", form="f", submits=True)]
        if self.location == "/about":
            return nav("contact")
        return [*(link(word, f"/articles/{word}") for word in WORDS[:1000]), *nav("about")]


def test_a_thousand_like_links_do_not_crowd_out_a_form(seed):
    app = Library()
    app.explore(12, seed)
    assert "Send" in app.log


class Toolbar(Library):
    def widgets(self):
        idle = [button(word, place="toolbar") for word in WORDS[:200]]
        return [*idle, *nav("about")] if self.location == "/" else super().widgets()


def test_nor_do_two_hundred_buttons_that_do_nothing(seed):
    app = Toolbar()
    app.explore(20, seed)
    assert "Send" in app.log


class Filters(Toy):
    """Every link carries the other filters along, so there are 256 locations."""

    def widgets(self):
        chosen = [it for it in self.location.partition("?")[2].split("&") if it]
        links = [link(key, "/?" + "&".join(sorted({*chosen, f"{key}=1"}))) for key in WORDS[:8]]
        return [*links, link("All", "/")]


def test_a_filter_is_one_control_whatever_other_filters_are_on(seed):
    model = Filters().explore(150, seed)
    assert len({it.control for actions in model.actions.values() for it in actions.values()}) <= 2 * 8 + 2


class Dialogs(Toy):
    dialog = ""

    def widgets(self):
        if self.dialog:
            return [Widget("dialog", self.dialog), button("OK", place="dialog"), button("Cancel", place="dialog")]
        return [button(word) for word in WORDS[:6]]

    def press(self, name, values):
        self.log[-1] += f" {self.dialog}"
        self.dialog = "" if self.dialog else name


def test_the_namesakes_in_different_dialogs_are_each_tried(seed):
    app = Dialogs()
    app.explore(40, seed)
    assert {f"OK {word}" for word in WORDS[:6]} <= set(app.log)


class Office(Toy):
    """The report depends on the settings, and breaks for one pair of them."""

    def __init__(self):
        super().__init__()
        self.chosen, self.broken = {"Style": "plain", "Unit": "euro"}, False

    def widgets(self):
        menu = nav("settings", "report", *WORDS[:15])
        if self.location == "/settings":
            fields = [select("Style", "plain", "short", "long"), select("Unit", "euro", "cent")]
            for widget in fields:
                widget.value = self.chosen[widget.name]
            return [*menu, *fields, button("Save", form="f", submits=True)]
        if self.location == "/report":
            self.text = str(self.chosen)
            self.broken |= self.chosen == {"Style": "long", "Unit": "cent"}
        return menu

    def press(self, name, values):
        self.chosen |= values
        self.post()


def test_a_page_is_looked_at_again_when_the_data_behind_it_has_changed(seed):
    app = Office()
    app.explore(200, seed, until=lambda: app.broken)
    assert app.broken


class Counter(Toy):
    count = most_paid = 0

    def widgets(self):
        self.text = str(self.count)
        return [button("More"), button("Pay"), *nav("help")]

    def press(self, name, values):
        self.most_paid = max(self.most_paid, self.count * (name == "Pay"))
        self.count = self.count + 1 if name == "More" else 0
        self.post()


def test_a_button_that_keeps_adding_is_pressed_many_times_running(seed):
    app = Counter()
    app.explore(150, seed, until=lambda: app.most_paid >= 10)
    assert app.most_paid >= 10


class Tally(Toy):
    """Sends nothing to a server, and forgets its count with each load."""

    count = most_reported = 0

    def widgets(self):
        self.text = str(self.count)
        return [*map(button, ("Up", "Zero", "Paint", "Report")), *nav("about")] if self.location == "/" else nav("")

    def load(self, location):
        super().load(location)
        self.count = 0

    def press(self, name, values):
        self.most_reported = max(self.most_reported, self.count * (name == "Report"))
        self.count = self.count + 1 if name == "Up" else 0 if name == "Zero" else self.count


def test_a_change_within_the_page_is_repeated_too(seed):
    app = Tally()
    app.explore(200, seed, until=lambda: app.most_reported >= 2)
    assert app.most_reported >= 2


class Portal(Toy):
    def widgets(self):
        if self.location != "/":
            return [link("Home", "/")]
        return [*nav(*WORDS[:8]), *nav(*WORDS[8:16], scripted=True)]


def test_a_plain_link_is_followed_from_afar_but_a_scripted_one_is_clicked(seed):
    app = Portal()
    model = app.explore(40, seed)
    [start] = (state for state, node in model.graph.nodes(data=True) if node["location"] == "/")
    assert all(it.count for it in model.actions[start].values() if it.kind == "click")
    first_ways = [next(it for it in app.log if it.endswith(word)) for word in WORDS[:16]]
    assert any(way.startswith("go to") for way in first_ways[:8])
    assert first_ways[8:] == WORDS[8:16]


class Vault(Toy):
    """Opens only once."""

    opened = is_open = False

    def widgets(self):
        return [button(word) for word in WORDS[:10]] if self.is_open else [button("Open"), *nav(*WORDS[10:30])]

    def press(self, name, values):
        self.is_open, self.opened = name == "Open" and not self.opened, True


def test_a_route_that_has_stopped_working_is_dropped(seed):
    app = Vault()
    app.explore(45, seed)
    assert app.log.count("Open") > 1
    assert all(any(it.endswith(word) for it in app.log) for word in WORDS[10:30])


class Menus(Toy):
    """A menu closes with each choice. One form could be varied for ever."""

    menu = ""

    def widgets(self):
        if self.menu:
            return [button(f"{self.menu} {word}", place="menu") for word in WORDS[100:106]]
        return [*map(button, WORDS[:6]), *map(field, WORDS[200:206]), button("Send", form="f", submits=True)]

    def press(self, name, values):
        self.menu = name if name in WORDS[:6] else ""


def test_every_menu_entry_comes_before_the_many_variations_of_a_form(seed):
    app = Menus()
    app.explore(100, seed)
    assert {f"{menu} {entry}" for menu in WORDS[:6] for entry in WORDS[100:106]} <= set(app.log)


class Windows(Toy):
    """Each button opens a window that only a key closes, and whose form could be varied for ever."""

    jumps = False
    keys = ("Escape", "Alt+F4")
    window = ""

    def widgets(self):
        if self.window:
            return [Widget("dialog", self.window), *map(field, WORDS[200:206]), button("Find", form="f", submits=True)]
        return [button(word) for word in WORDS[:8]]

    def press(self, name, values):
        self.window = "" if name == "Alt+F4" else name if name in WORDS[:8] else self.window


def test_a_window_is_left_by_whichever_key_closes_it(seed):
    app = Windows()
    app.explore(20, seed)
    assert set(WORDS[:8]) <= set(app.log)


class Account(Toy):
    def widgets(self):
        return [button(name) for name in ("Delete all", "Log out", "Rename", "Share", "Print")]


def test_what_destroys_comes_late_and_logging_out_last(seed):
    app = Account()
    app.explore(200, seed)
    assert list(dict.fromkeys(app.log))[3:] == ["Delete all", "Log out"]


class Booking(Toy):
    """Its labels tell nothing, and its complaints little."""

    def __init__(self):
        super().__init__()
        self.hints, self.booked = {"When": "", "Party": "", "Extra": ""}, False

    def widgets(self):
        return [*(field(name, hint=hint) for name, hint in self.hints.items()), button("Book", form="f", submits=True)]

    def press(self, name, values):
        self.hints = {
            "When": "" if values.get("When", "").count("-") == 2 else "Enter a valid date.",
            "Party": "" if values.get("Party", "").isdigit() else "That is invalid.",
            "Extra": "Not in the right format." if values.get("Extra") else "",
        }
        self.booked = not any(self.hints.values())


def test_a_refused_form_is_mended_by_the_complaints(seed):
    app = Booking()
    app.explore(4, seed, until=lambda: app.booked)
    assert app.booked


class Needle(Toy):
    def widgets(self):
        if self.location == f"/{WORDS[17]}":
            return [button(word) for word in WORDS[100:110]]
        return nav(*WORDS[:30])


def test_a_stored_model_leads_straight_to_what_paid(seed):
    model = Needle().explore(80, seed)
    model.scratch.clear()
    again = Needle()
    again.explore(2, seed + 10, model)
    assert any(it.endswith(WORDS[17]) for it in again.log)
