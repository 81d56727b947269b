"""The test app in GTK 3. Its siblings have the same controls, and each tells what happened in its window's title."""

import ctypes
import sys
import time

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

window = Gtk.Window(title="Fixture", default_width=520, default_height=460)
window.connect("destroy", Gtk.main_quit)
say = window.set_title


def item(menu, label, handler=None):
    entry = Gtk.MenuItem(label=label)
    menu.append(entry)
    if handler:
        entry.connect("activate", lambda _: handler())
    else:
        entry.set_submenu(Gtk.Menu())
    return entry.get_submenu()


def row(box, *children):
    line = Gtk.Box(spacing=6)
    for child in children:
        line.add(child)
    box.add(line)


def button(label, handler):
    widget = Gtk.Button(label=label)
    widget.connect("clicked", lambda _: handler())
    return widget


def open_file(title="Open", action=Gtk.FileChooserAction.OPEN):
    """As in many apps, the chooser has no default button."""
    chooser = Gtk.FileChooserDialog(title=title, action=action, transient_for=window)
    chooser.add_buttons("Cancel", Gtk.ResponseType.CANCEL, "Open", Gtk.ResponseType.OK)
    if chooser.run() == Gtk.ResponseType.OK:
        say(f"opened {chooser.get_file().get_basename()}")
    chooser.destroy()


def ask():
    dialog = Gtk.Dialog(title="Rename", transient_for=window, modal=True)
    dialog.add_buttons("Cancel", Gtk.ResponseType.CANCEL, "OK", Gtk.ResponseType.OK)
    dialog.set_default_response(Gtk.ResponseType.OK)
    field = Gtk.Entry()
    row(dialog.get_content_area(), Gtk.Label(label="New name"), field)
    dialog.show_all()
    if dialog.run() == Gtk.ResponseType.OK:
        say(f"renamed {field.get_text()}")
    dialog.destroy()


def palette():
    tools = Gtk.Window(title="Palette", transient_for=window, default_width=150, default_height=100)
    tools.add(Gtk.Label(label="No way to close this"))
    tools.show_all()


def pressed(_, event):
    if event.button == 3:
        context.popup_at_pointer(event)
    elif event.type == Gdk.EventType._2BUTTON_PRESS:
        say("double")


def moved(_, event):
    if (across := event.x / canvas.get_allocated_width()) > 0.6:
        say(f"dragged to {across:.1f}")


def noise():
    GLib.log_default_handler("Gtk", GLib.LogLevelFlags.LEVEL_CRITICAL, "assertion 'widget != NULL' failed", None)
    print("warning: low on ink", file=sys.stderr)


bar, context = Gtk.MenuBar(), Gtk.Menu()
file_menu = item(bar, "File")
item(file_menu, "Open", open_file)
item(item(file_menu, "Recent"), "Alpha", lambda: say("alpha"))
if "--folders" in sys.argv:
    item(file_menu, "Browse", lambda: open_file("Choose a Folder", Gtk.FileChooserAction.SELECT_FOLDER))
item(file_menu, "Quit", Gtk.main_quit)
item(context, "Inspect", lambda: say("inspected"))
context.show_all()

form = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=6, margin=8)
name, loud, size = Gtk.Entry(), Gtk.CheckButton(label="Loud"), Gtk.ComboBoxText()
name.connect("activate", lambda _: say("entered"))
for option in ("Small", "Large"):
    size.append_text(option)
size.set_active(0)
size.connect("changed", lambda _: say(size.get_active_text()))
row(form, Gtk.Label(label="Name"), name, button("Greet", lambda: say(f"hello {name.get_text()}")))
row(form, loud, Gtk.Label(label="Size"), size, button("Rename", ask), Gtk.Button(label="Locked", sensitive=False))
row(
    form,
    button("Crash", lambda: ctypes.string_at(0)),
    button("Freeze", lambda: time.sleep(600)),
    button("Raise", lambda: int(name.get_text())),
    button("Fail", lambda: sys.exit(3)),
    button("Noise", noise),
)
popover = Gtk.Popover(child=button("Archive", lambda: (say("archived"), popover.hide())))
popover.get_child().show()
more = Gtk.MenuButton(label="More", popover=popover)
slow = button("Slow", lambda: (time.sleep(0.5), say("slow")))
row(form, button("Minimize", window.iconify), button("Palette", palette), more, slow)
volume = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 10, 1)
volume.set_hexpand(True)
volume.connect("value-changed", lambda _: say(f"volume {volume.get_value():.0f}"))
row(form, Gtk.Label(label="Volume"), volume)
canvas = Gtk.DrawingArea(vexpand=True)
canvas.add_events(Gdk.EventMask.BUTTON_PRESS_MASK | Gdk.EventMask.BUTTON1_MOTION_MASK)
canvas.connect("button-press-event", pressed)
canvas.connect("motion-notify-event", moved)
form.add(canvas)

store = Gtk.ListStore(str, str, str)
for number in range(2000):
    store.append([f"Item {number}", f"Shelf {number}", "In stock"])
table = Gtk.TreeView(model=store, enable_search=False)
for column, heading in enumerate(("Item", "Shelf", "Status")):
    table.append_column(Gtk.TreeViewColumn(heading, Gtk.CellRendererText(), text=column))
table.connect("cursor-changed", lambda _: table.get_cursor()[0] and say(f"row {table.get_cursor()[0]}"))

tabs = Gtk.Notebook(vexpand=True)
tabs.append_page(form, Gtk.Label(label="Form"))
tabs.append_page(Gtk.ScrolledWindow(child=table), Gtk.Label(label="Stock"))
layout = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
layout.add(bar)
layout.add(tabs)
window.add(layout)
window.show_all()
GLib.idle_add(lambda: {}["a harmless traceback at each start"])
Gtk.main()
