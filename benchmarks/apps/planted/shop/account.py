"""Orders, and the account's settings."""

import json
from datetime import date
from typing import Any

from flask import Blueprint, abort, g, redirect, request
from flask.typing import ResponseReturnValue

from benchmarks.apps.planted.forms import Field, Form, checkbox, choice, page

views = Blueprint("account", __name__)
SECTIONS = {
    "account": ("Profile", "Newsletter", "Loyalty points", "Wish list", "Settings"),
    "Settings": ("Language", "Devices", "Saved cards", "Privacy", "Accessibility"),
    "Privacy": ("Cookies", "Advertising", "Your data", "Partners"),
}
FORMS = {
    "Profile": (Field("name", "Display name"), Field("phone", "Phone", "tel", required=False)),
    "Newsletter": (Field("email", "E-mail", "email"), choice("every", "Frequency", "Weekly", "Monthly")),
    "Language": (choice("language", "Language", "English", "Dutch", "Spanish"),),
    "Cookies": (checkbox("statistics", "Statistics"), checkbox("comfort", "Comfort")),
}


def seed() -> dict[str, Any]:
    states = ("Delivered", "Delivered", "Open", "Shipped")
    return {"orders": [{"status": status, "invoice": "Paid in full", "by": "post"} for status in states]}


@views.get("/orders")
def orders() -> ResponseReturnValue:
    rows = [[{f"Order {1000 + n}": f"/orders/{n}"}, order["status"]] for n, order in enumerate(g.data["orders"])]
    return page("Your orders", rows=rows)


@views.route("/orders/<int:number>", methods=["GET", "POST"])
def order_page(number: int) -> ResponseReturnValue:
    order = find_order(number)
    if request.method == "POST" and order["status"] == "Open":
        order.update(status="Cancelled", invoice=None)
        return redirect(request.path)
    return page(
        f"Order {1000 + number}",
        text=f"{order['status']}. Carried by {order['by']}.",
        buttons={"Cancel order": request.path} if order["status"] == "Open" else {},
        links={"Invoice": f"/orders/{number}/invoice", "Delivery help": "/help/Shipping"},
    )


@views.get("/orders/<int:number>/invoice")
def show_invoice(number: int) -> ResponseReturnValue:
    invoice = find_order(number)["invoice"]
    if g.fixed and invoice is None:
        return page("No invoice", text="This order was cancelled.")
    return page("Invoice", text=invoice.upper())


def find_order(number: int) -> Any:
    return g.data["orders"][number] if number < len(g.data["orders"]) else abort(404)


@views.route("/account", methods=["GET", "POST"], defaults={"path": "account"})
@views.route("/account/<path:path>", methods=["GET", "POST"])
def section(path: str) -> ResponseReturnValue:
    name = path.rpartition("/")[2]
    if name in FORMS:
        form = Form(name, "Save", FORMS[name])
        return form.page(text="Saved." if form.submitted() else "")
    if name == "Your data":
        return page(name, text="Get a copy of all that we know about you.", buttons={"Request a copy": "/export"})
    links = {child: f"{request.path}/{child}" for child in SECTIONS.get(name, ())}
    return page(name.capitalize(), text="" if links else "Nothing here yet.", links=links)


@views.post("/export")
def export_data() -> ResponseReturnValue:
    record = {"orders": g.data["orders"], "joined": date(2024, 3, 1)}
    return page("Your copy", text=json.dumps(record, default=str if g.fixed else None))
