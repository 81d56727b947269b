"""Splits a restaurant bill. It forgets that the table may be empty."""

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

guests = ["Guest"]
total, result = Gtk.SpinButton.new_with_range(0, 1000, 1), Gtk.Label()


def change(add):
    guests[:] = [*guests, "Guest"] if add else []
    result.set_text(f"{len(guests)} at the table")


def split():
    result.set_text(f"{total.get_value() / len(guests):.2f} each")


box = Gtk.Box(spacing=8, margin=16)
box.add(Gtk.Label(label="Total"))
box.add(total)
buttons = {"Join": lambda: change(True), "Clear": lambda: change(False), "Split": split, "Quit": Gtk.main_quit}
for label, handler in buttons.items():
    button = Gtk.Button(label=label)
    button.connect("clicked", lambda _, handler=handler: handler())
    box.add(button)
box.add(result)
window = Gtk.Window(title="Bill", child=box)
window.connect("destroy", Gtk.main_quit)
window.show_all()
Gtk.main()
