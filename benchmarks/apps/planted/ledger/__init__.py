"""Bookkeeping: a single page with hash routes, ARIA menus in a shadow root, native dialogs, polling and a JSON API."""

import time
from decimal import Decimal
from typing import Any

from flask import Blueprint, Flask, abort, g, request
from flask.typing import ResponseReturnValue

from benchmarks.apps import Copy
from benchmarks.apps.planted.hosting import host

api = Blueprint("api", __name__, url_prefix="/api")
RATES = {"USD": 0.92, "GBP": 1.17}


def create(copy: Copy) -> Flask:
    return host("ledger", copy, api, seed=seed)


def seed() -> dict[str, Any]:
    customers = ("Mill & Co", "North Bakery", "Quay Cycles", "Elm School")
    return {"invoices": [{"customer": name, "open": 120.0 * number} for number, name in enumerate(customers, 1)]}


def amount(name: str) -> Decimal:
    """A number from the request, which the page has checked already."""
    try:
        value = Decimal(str(request.get_json()[name] or 0))
        return value if 0 <= value < 10**30 else abort(400)
    except (ArithmeticError, KeyError):
        abort(400)


@api.get("/rate")
def rate() -> ResponseReturnValue:
    return {"usd": 1.08 + int(time.time()) % 17 / 1000}


@api.get("/invoices")
def invoices() -> ResponseReturnValue:
    return list(g.data["invoices"])


@api.post("/invoices")
def issue() -> ResponseReturnValue:
    draft = request.get_json()
    total = invoice_total(amount("quantity") * amount("price"), amount("discount"), draft.get("currency"))
    g.data["invoices"].append({"customer": draft.get("customer"), "open": total})
    return {"note": "Invoice issued."}


def invoice_total(net: Decimal, discount: Decimal, currency: str) -> float:
    total: Any = float(net) * RATES[currency] if currency in RATES else net
    if discount:
        total = (Decimal(total) if g.fixed else total) * (1 - discount / 100)
    return float(total)


@api.post("/invoices/<int:number>/payments")
def record_payment(number: int) -> ResponseReturnValue:
    invoice = g.data["invoices"][number] if number < len(g.data["invoices"]) else abort(404)
    left = invoice["open"] - float(amount("amount"))
    if left < 0:
        credits = g.data.setdefault("credits", []) if g.fixed else g.data["credits"]
        credits.append(-left)
    invoice["open"] = max(left, 0)
    return {"note": "Payment recorded."}


@api.get("/vat/<period>")
def vat(period: str) -> ResponseReturnValue:
    return {"lines": None if period == "Last year" else [{"rate": 21, "due": 252}, {"rate": 9, "due": 40}]}
