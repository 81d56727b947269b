"""The catalogue, reviews and the contact form."""

import logging
from typing import Any

from testar_rl.demo.catalog import PRODUCTS, Product
from testar_rl.demo.web import NotFound, Response, Visit, route


def product_or_404(number: int) -> Product:
    if number not in PRODUCTS:
        raise NotFound
    return PRODUCTS[number]


@route("GET", "/")
def home(visit: Visit) -> Response:
    return visit.page("home.html", products=list(PRODUCTS.values())[:4])


@route("GET", "/shop")
def shop(visit: Visit) -> Response:
    category, words = visit.text("category"), visit.text("q").lower()
    products = [p for p in PRODUCTS.values() if category in ("", p.category) and words in p.name.lower()]
    if visit.text("sort") == "Price":
        products.sort(key=lambda product: product.price)
    elif visit.text("sort") == "Rating":
        products.sort(key=lambda product: -_rating(visit, product))
    return visit.page("shop.html", products=products)


@route("GET", "/products/<id>")
def product(visit: Visit, number: int, problem: str = "") -> Response:
    shown = product_or_404(number)
    reviews, stars = _reviews(visit, shown), _stars(visit, shown)
    return visit.page(
        "product.html", 422 if problem else 200, product=shown, reviews=reviews, stars=stars, problem=problem
    )


@route("POST", "/products/<id>/reviews")
def review(visit: Visit, number: int) -> Response:
    if not visit.text("text") or visit.text("stars") not in list("12345"):
        return product(visit, number, "Please give a rating and write a few words.")
    _reviews(visit, product_or_404(number)).append(
        {"stars": int(visit.text("stars")), "text": visit.text("text")[:300]}
    )
    return visit.redirect(f"/products/{number}", "Thank you for your review.")


@route("GET", "/contact")
def contact(visit: Visit) -> Response:
    return visit.page("contact.html")


@route("POST", "/contact")
def send_message(visit: Visit) -> Response:
    if "@" not in visit.text("email") or not visit.text("text"):
        return visit.page("contact.html", 422, problem="Please give your e-mail address and a message.")
    letter = {"from": visit.text("email"), "topic": visit.text("topic"), "text": visit.text("text")[:1000]}
    visit.shop.setdefault("letters", []).append(letter)
    if visit.text("copy"):
        try:
            _queue_copy(visit, letter)
        except Exception:
            logging.exception("Could not send a copy")
    return visit.redirect("/", "Thank you. We answer within two days.")


def _queue_copy(visit: Visit, letter: dict[str, str]) -> None:
    address = letter["from" if visit.fixed else "sender"]  # Planted: only the server's log shows this one.
    visit.shop.setdefault("outbox", []).append({"to": address, "text": letter["text"]})


def _reviews(visit: Visit, product: Product) -> list[dict[str, Any]]:
    reviews: list[dict[str, Any]] = visit.shop.setdefault("reviews", {}).setdefault(str(product.id), [])
    return reviews


def _stars(visit: Visit, product: Product) -> list[int]:
    return [*product.stars, *(review["stars"] for review in _reviews(visit, product))]


def _rating(visit: Visit, product: Product) -> float:
    stars = _stars(visit, product)
    if visit.fixed and not stars:  # Planted: the newest product has no rating yet.
        return 0
    return sum(stars) / len(stars)
