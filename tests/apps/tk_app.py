"""The test app in Tk, which has no accessibility tree. It prints where its controls are, for tests to compare."""

import ctypes
import json
import time
import tkinter as tk
from tkinter import filedialog

window = tk.Tk()
window.title("Fixture")
bar = tk.Menu(window)
file_menu = tk.Menu(bar, tearoff=False)
file_menu.add_command(label="Open", command=lambda: window.title(f"opened {filedialog.askopenfilename()}"))
file_menu.add_command(label="Quit", command=window.destroy)
bar.add_cascade(label="File", menu=file_menu)
window.config(menu=bar)

name = tk.Entry(window)
controls = {
    "Name": name,
    "Loud": tk.Checkbutton(window, text="Loud", command=lambda: window.title("loud")),
    "Greet": tk.Button(window, text="Greet", command=lambda: window.title(f"hello {name.get()}")),
    "Crash": tk.Button(window, text="Crash", command=lambda: ctypes.string_at(0)),
    "Freeze": tk.Button(window, text="Freeze", command=lambda: time.sleep(600)),
    "Raise": tk.Button(window, text="Raise", command=lambda: int(name.get())),
}
for control in controls.values():
    control.pack(fill="x", padx=20)
window.wait_visibility()
window.update()
centres = {
    label: (each.winfo_rootx() + each.winfo_width() // 2, each.winfo_rooty() + each.winfo_height() // 2)
    for label, each in controls.items()
}
print(json.dumps(centres))
window.mainloop()
