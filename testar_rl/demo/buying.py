"""The cart, the checkout and orders."""

import json
import re
from typing import Any

from testar_rl.demo.browsing import product_or_404
from testar_rl.demo.catalog import DELIVERY_DAYS, DELIVERY_FEES, PRODUCTS
from testar_rl.demo.store import Data
from testar_rl.demo.web import NotFound, Response, Visit, route

_MOST = 99
_FIRST_ORDER = 1001


@route("GET", "/cart")
def cart(visit: Visit) -> Response:
    return visit.page("cart.html", **_priced(visit))


@route("POST", "/cart/<id>/add")
def add(visit: Visit, number: int) -> Response:
    name, items = product_or_404(number).name, visit.visitor["cart"]
    items[str(number)] = min(items.get(str(number), 0) + 1, _MOST)
    return visit.redirect("/cart", f"{name} is in your cart.")


@route("POST", "/api/cart/<id>")
def set_quantity(visit: Visit, number: int) -> Response:
    product_or_404(number)
    if not re.fullmatch(r"-?[0-9]{1,9}", visit.text("quantity")) or int(visit.text("quantity")) > _MOST:
        return _json({"problem": f"Please enter a whole number up to {_MOST}."}, 422)
    if (quantity := int(visit.text("quantity"))) > 0:
        visit.visitor["cart"][str(number)] = quantity
    else:
        visit.visitor["cart"].pop(str(number), None)
    return _json(_priced(visit))


@route("GET", "/checkout")
def checkout(visit: Visit, problem: str = "") -> Response:
    if not visit.visitor["cart"]:
        return visit.redirect("/cart")
    return visit.page("checkout.html", 422 if problem else 200, problem=problem, **_priced(visit))


@route("POST", "/checkout")
def place_order(visit: Visit) -> Response:
    delivery, orders = visit.text("delivery"), visit.visitor["orders"]
    complete = visit.text("name") and "@" in visit.text("email") and visit.text("address")
    if not (complete and delivery in DELIVERY_FEES and visit.visitor["cart"]):
        return checkout(visit, "Please give your name, e-mail address and street address.")
    days = DELIVERY_DAYS.get(delivery, 0) if visit.fixed else DELIVERY_DAYS[delivery]  # Planted: collecting has none.
    number = _FIRST_ORDER + len(orders)
    orders.append({"number": number, "delivery": delivery, "days": days, "status": "Confirmed", **_priced(visit)})
    orders[-1]["total"] += DELIVERY_FEES[delivery]
    visit.visitor["cart"] = {}
    return visit.redirect(f"/orders/{number}", "Thank you for your order.")


@route("GET", "/orders")
def orders(visit: Visit) -> Response:
    return visit.page("orders.html", orders=visit.visitor["orders"])


@route("GET", "/orders/<id>")
def order(visit: Visit, number: int) -> Response:
    return visit.page("order.html", order=_order(visit, number))


@route("POST", "/orders/<id>/cancel")
def cancel(visit: Visit, number: int) -> Response:
    _order(visit, number)["status"] = "Cancelled"
    return visit.redirect(f"/orders/{number}", "Your order has been cancelled.")


@route("GET", "/api/orders/<id>/parcel")
def parcel(visit: Visit, number: int) -> Response:
    order = _order(visit, number)
    on_its_way = order["status"] == "Confirmed"
    return _json({"parcel": {"depot": "our greenhouse", "days": order["days"]} if on_its_way else None})


def _order(visit: Visit, number: int) -> Data:
    found: list[Data] = [order for order in visit.visitor["orders"] if order["number"] == number]
    if not found:
        raise NotFound
    return found[0]


def _priced(visit: Visit) -> Data:
    lines = [
        {"id": product.id, "name": product.name, "quantity": quantity, "total": product.price * quantity}
        for number, quantity in visit.visitor["cart"].items()
        for product in [PRODUCTS[int(number)]]
    ]
    return {"lines": lines, "total": sum(line["total"] for line in lines)}


def _json(value: Any, status: int = 200) -> Response:
    return Response(json.dumps(value), status, "application/json")
