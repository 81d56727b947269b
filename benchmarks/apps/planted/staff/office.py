"""Leave, departments and reports, amid a calendar and a log without end."""

from datetime import date, timedelta
from typing import Any

from flask import Blueprint, g, redirect, request
from flask.typing import ResponseReturnValue

from benchmarks.apps.planted.forms import Field, Form, checkbox, choice, page
from benchmarks.apps.planted.staff.people import DEPARTMENTS, NAMES

views = Blueprint("office", __name__)
LEAVE = Form(
    "Request leave",
    "Send request",
    (
        choice("kind", "Kind", "Holiday", "Unpaid", "Study"),
        Field("first", "First day", "date", hint="YYYY-MM-DD"),
        Field("last", "Last day", "date", hint="YYYY-MM-DD"),
    ),
)
PAYROLL = Form(
    "Payroll",
    "Run report",
    (
        choice("period", "Period", "Month", "Quarter", "Year"),
        choice("group", "Group by", "Nothing", "Department", "Grade"),
        choice("unit", "Show", "Amounts", "Percentages", type="radio"),
        checkbox("totals", "Add a total"),
    ),
)
ROOM = Form("Book a room", "Book", (choice("room", "Room", "North", "South"), Field("purpose", "Purpose")))


def seed() -> dict[str, Any]:
    return {"budgets": dict.fromkeys(DEPARTMENTS, 40)}


@views.get("/")
def home() -> ResponseReturnValue:
    return page("Notice board", rows=[[{f"Circular {n}": f"/pages/Circular {n}"}, "All staff"] for n in range(1, 9)])


@views.get("/pages/<title>")
def notice(title: str) -> ResponseReturnValue:
    return page(title, text="Please ask the front office for the printed copy.")


@views.get("/calendar")
@views.get("/log")
def endless() -> ResponseReturnValue:
    week = request.args.get("week", 0, type=int)
    rows = [[f"Day {day + 1}", {NAMES[n]: f"/people/{n}"}] for day in range(5) for n in [(week * 5 + day) % 121]]
    links = {"Earlier": f"?week={week - 1}", "Later": f"?week={week + 1}"}
    return page(request.path[1:].capitalize(), text=f"Week {week}", rows=rows, links=links)


@views.route("/rooms", methods=["GET", "POST"])
def rooms() -> ResponseReturnValue:
    return ROOM.page(text="Booked." if ROOM.submitted() else "")


@views.route("/leave", methods=["GET", "POST"])
def leave() -> ResponseReturnValue:
    if values := LEAVE.submitted():
        return LEAVE.page(text=book_leave(date.fromisoformat(values["first"]), date.fromisoformat(values["last"])))
    return LEAVE.page()


def book_leave(first: date, last: date) -> str:
    days = [first + timedelta(offset) for offset in range((last - first).days + 1)]
    if g.fixed and not days:
        return "The last day is before the first."
    return f"Requested {len(days)} days, until {days[-1]}."


@views.route("/departments", methods=["GET", "POST"])
def departments() -> ResponseReturnValue:
    budgets = g.data["budgets"]
    if (name := request.args.get("toggle")) in DEPARTMENTS and request.method == "POST":
        if budgets.pop(name, None) is None:
            budgets[name] = 40
        return redirect("/departments")
    buttons = {f"{'Archive' if name in budgets else 'Reopen'} {name}": f"?toggle={name}" for name in DEPARTMENTS}
    return page("Departments", buttons=buttons)


@views.get("/reports/headcount")
def headcount() -> ResponseReturnValue:
    budgets = g.data["budgets"]
    rows = [[name, f"30 of {budgets[name]} posts"] for name in (budgets if g.fixed else DEPARTMENTS)]
    return page("Posts filled", rows=rows)


@views.route("/reports/payroll", methods=["GET", "POST"])
def payroll() -> ResponseReturnValue:
    if values := PAYROLL.submitted():
        return PAYROLL.page(text="Report ready", rows=payroll_rows(values))
    return PAYROLL.page()


def payroll_rows(asked: dict[str, str]) -> list[list[Any]]:
    groups = {"Nothing": ("Everyone",), "Department": DEPARTMENTS, "Grade": ("Junior", "Senior")}[asked["group"]]
    amount = {"Month": 1, "Quarter": 3, "Year": 12}[asked["period"]] * 340000 // len(groups)
    shares = asked["unit"] == "Percentages" and len(groups) > 1
    rows: list[list[Any]] = [[name, f"{100 // len(groups)}%" if shares else amount] for name in groups]
    if asked["totals"]:
        rows.append(["Total", "100%" if shares and g.fixed else sum(row[1] for row in rows)])
    return rows
