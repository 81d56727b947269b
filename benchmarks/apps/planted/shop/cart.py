"""The cart, the checkout and gift cards."""

from flask import Blueprint, g, redirect, request
from flask.typing import ResponseReturnValue

from benchmarks.apps.planted.forms import Field, Form, advance, checkbox, choice, page
from benchmarks.apps.planted.shop.catalogue import product

views = Blueprint("cart", __name__)
COURIERS = {"Standard": "post", "Express": "courier", "Evening": "courier"}
ADDRESS = (
    Field("name", "Full name"),
    Field("email", "E-mail", "email"),
    Field("street", "Street"),
    Field("postcode", "Postcode", pattern="[0-9]{5}", hint="Five digits."),
)
CARD = (
    Field("card", "Card number", pattern="[0-9]{16}", hint="16 digits, no spaces."),
    Field("code", "Security code", pattern="[0-9]{3}", hint="Three digits."),
)
CHECKOUT = (
    Form("Address", "Continue", ADDRESS),
    Form("Delivery", "Continue", (choice("delivery", "Method", *COURIERS, "Collect in store", type="radio"),)),
    Form("Payment", "Continue", CARD),
    Form("Review", "Place order", (checkbox("terms", "I accept the terms", required=True),)),
)
GIFT_CARD = Form(
    "Gift cards",
    "Preview card",
    (
        Field("to", "Recipient"),
        Field("amount", "Amount", "number", limits=(5, 500)),
        Field("greeting", "Greeting", "textarea", required=False),
    ),
)


@views.route("/products/<int:number>", methods=["GET", "POST"])
def product_page(number: int) -> ResponseReturnValue:
    item = product(number)
    if request.method == "POST":
        g.visitor.setdefault("cart", {}).setdefault(number, 1)
        return redirect("/cart")
    related = {other.name: f"/products/{other.number}" for other in map(product, range(number + 1, number + 5))}
    return page(item.name, text=f"€{item.price}", buttons={"Add to cart": request.path}, links=related)


@views.route("/cart", methods=["GET", "POST"])
def cart() -> ResponseReturnValue:
    items: dict[int, int] = g.visitor.get("cart", {})
    if not items:
        return page("Your cart", text="Your cart is empty.")
    fields = (Field(str(number), f"Quantity of {product(number).name}", "number", limits=(0, 99)) for number in items)
    form = Form("Your cart", "Update", tuple(fields))
    if values := form.submitted():
        wanted = {int(number): int(quantity) for number, quantity in values.items()}
        for number, quantity in wanted.items():
            unit_price(product(number).price, quantity)
        g.visitor["cart"] = {number: quantity for number, quantity in wanted.items() if quantity}
        return redirect("/cart")
    total = sum(unit_price(product(number).price, quantity) * quantity for number, quantity in items.items())
    shown = {str(number): quantity for number, quantity in items.items()}
    return form.page(text=f"Total €{total:.2f}", values=shown, links={"Checkout": "/checkout"})


def unit_price(price: int, quantity: int) -> float:
    """Every third one is free."""
    if g.fixed and not quantity:
        return price
    return price * (quantity - quantity // 3) / quantity


@views.route("/checkout", methods=["GET", "POST"])
def checkout() -> ResponseReturnValue:
    if not g.visitor.get("cart"):
        return redirect("/cart")
    if isinstance(answers := advance(CHECKOUT, "checkout"), str):
        return answers
    g.data["orders"].append({"status": "Open", "invoice": "Pro forma", "by": book_courier(answers["delivery"])})
    g.visitor["cart"] = {}
    return page("Thank you for your order")


def book_courier(method: str) -> str:
    return COURIERS.get(method, "you") if g.fixed else COURIERS[method]


@views.route("/gift-cards", methods=["GET", "POST"])
def gift_cards() -> ResponseReturnValue:
    if values := GIFT_CARD.submitted():
        return GIFT_CARD.page(text=print_card(f"A gift for {values['to']}. {values['greeting']}"))
    return GIFT_CARD.page()


def print_card(words: str) -> str:
    return words.encode("utf-8" if g.fixed else "ascii").decode()
