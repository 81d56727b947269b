"""The test app in GTK 4."""

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gio, Gtk  # noqa: E402


def row(box, *children):
    line = Gtk.Box(spacing=6)
    for child in children:
        line.append(child)
    box.append(line)


def button(label, handler):
    widget = Gtk.Button(label=label)
    widget.connect("clicked", lambda _: handler())
    return widget


def build(app):
    window = Gtk.ApplicationWindow(application=app, title="Fixture", default_width=520, default_height=460)
    window.set_titlebar(Gtk.HeaderBar())
    say = window.set_title

    def run(dialog, accept, accepted):
        dialog.add_buttons("Cancel", Gtk.ResponseType.CANCEL, accept, Gtk.ResponseType.OK)
        dialog.set_default_response(Gtk.ResponseType.OK)
        dialog.connect("response", lambda _, answer: (answer == Gtk.ResponseType.OK and accepted(), dialog.destroy()))
        dialog.present()

    def ask():
        dialog, field = Gtk.Dialog(title="Rename", transient_for=window, modal=True), Gtk.Entry()
        row(dialog.get_content_area(), Gtk.Label(label="New name"), field)
        run(dialog, "OK", lambda: say(f"renamed {field.get_text()}"))

    def open_file():
        chooser = Gtk.FileChooserDialog(title="Open", transient_for=window, modal=True)
        run(chooser, "Open", lambda: say(f"opened {chooser.get_file().get_basename()}"))

    for action_name, handler in {"open": open_file, "alpha": lambda: say("alpha"), "quit": app.quit}.items():
        action = Gio.SimpleAction(name=action_name)
        action.connect("activate", lambda *_, handler=handler: handler())
        app.add_action(action)
    bar, file_menu, recent = Gio.Menu(), Gio.Menu(), Gio.Menu()
    recent.append("Alpha", "app.alpha")
    file_menu.append("Open", "app.open")
    file_menu.append_submenu("Recent", recent)
    file_menu.append("Quit", "app.quit")
    bar.append_submenu("File", file_menu)

    form = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=6)
    name, size = Gtk.Entry(), Gtk.DropDown.new_from_strings(["Small", "Large"])
    size.connect("notify::selected", lambda *_: say(size.get_selected_item().get_string()))
    row(form, Gtk.Label(label="Name"), name, button("Greet", lambda: say(f"hello {name.get_text()}")))
    locked = Gtk.Button(label="Locked", sensitive=False)
    row(form, Gtk.CheckButton(label="Loud"), Gtk.Label(label="Size"), size, button("Rename", ask), locked)
    popover = Gtk.Popover(child=button("Archive", lambda: (say("archived"), popover.popdown())))
    row(form, Gtk.MenuButton(label="More", popover=popover))

    factory = Gtk.SignalListItemFactory()
    factory.connect("bind", lambda _, cell: cell.set_child(Gtk.Label(label=cell.get_item().get_string())))
    selection = Gtk.SingleSelection(model=Gtk.StringList.new([f"Item {number}" for number in range(2000)]))
    selection.connect("notify::selected", lambda *_: say(f"row {selection.get_selected()}"))
    table = Gtk.ColumnView(model=selection)
    table.append_column(Gtk.ColumnViewColumn(title="Item", factory=factory, expand=True))

    tabs = Gtk.Notebook(vexpand=True)
    tabs.append_page(form, Gtk.Label(label="Form"))
    tabs.append_page(Gtk.ScrolledWindow(child=table), Gtk.Label(label="Stock"))
    layout = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    layout.append(Gtk.PopoverMenuBar(menu_model=bar))
    layout.append(tabs)
    window.set_child(layout)
    window.present()


application = Gtk.Application(application_id="org.example.Fixture")
application.connect("activate", build)
application.run()
