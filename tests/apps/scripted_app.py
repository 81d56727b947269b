"""A window with one button for each argument `label=python code`. The title shows the code's value."""

import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

window, box = Gtk.Window(title="Scripted"), Gtk.Box(margin=20)
for argument in sys.argv[1:]:
    label, _, code = argument.partition("=")
    button = Gtk.Button(label=label)
    names = {name: __import__(name) for name in ("os", "pathlib", "socket", "subprocess", "sys")} | {"window": window}
    button.connect("clicked", lambda _, code=code, names=names: window.set_title(str(eval(code, names))))
    box.add(button)
window.add(box)
window.connect("destroy", Gtk.main_quit)
window.show_all()
Gtk.main()
