"""The test app in Qt. Its argument is 5 or 6."""

import sys
from importlib import import_module

Qt = import_module(f"PyQt{sys.argv[1]}.QtWidgets")
app = Qt.QApplication(["fixture"])
window = Qt.QMainWindow(windowTitle="Fixture")
say = window.setWindowTitle


def button(label, handler):
    return Qt.QPushButton(label, clicked=lambda: handler())


def ask():
    text, accepted = Qt.QInputDialog.getText(window, "Rename", "New name")
    if accepted:
        say(f"renamed {text}")


def open_file():
    if path := Qt.QFileDialog.getOpenFileName(window, "Open")[0]:
        say(f"opened {path.rpartition('/')[2]}")


file_menu = window.menuBar().addMenu("&File")
file_menu.addAction("Open", open_file)
file_menu.addMenu("Recent").addAction("Alpha", lambda: say("alpha"))
file_menu.addAction("Quit", app.quit)

name, size, page = Qt.QLineEdit(), Qt.QComboBox(), Qt.QWidget()
size.addItems(["Small", "Large"])
size.currentTextChanged.connect(say)
form = Qt.QFormLayout(page)
form.addRow("Name", name)
form.addRow("Size", size)
form.addRow(Qt.QCheckBox("Loud"))
form.addRow(button("Greet", lambda: say(f"hello {name.text()}")))
form.addRow(button("Rename", ask))
form.addRow(Qt.QPushButton("Locked", enabled=False))
form.addRow(button("Raise", lambda: int(name.text())))

table = Qt.QTableWidget(2000, 3)
table.setHorizontalHeaderLabels(["Item", "Shelf", "Status"])
for number in range(2000):
    for column, text in enumerate((f"Item {number}", f"Shelf {number}", "In stock")):
        table.setItem(number, column, Qt.QTableWidgetItem(text))
table.cellClicked.connect(lambda row, _: say(f"row {row}"))

tabs = Qt.QTabWidget()
tabs.addTab(page, "Form")
tabs.addTab(table, "Stock")
window.setCentralWidget(tabs)
window.resize(520, 460)
window.show()
app.exec()
