"""Products without end, a big menu, and search."""

from typing import NamedTuple

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from benchmarks.apps.planted.forms import Field, Form, checkbox, choice, page

views = Blueprint("catalogue", __name__)
DEPARTMENTS = (
    "Kitchen Garden Lighting Bedding Bathroom Storage Office Rugs Curtains Mirrors Clocks Candles Plants Tools "
    "Paint Pets Toys Laundry Outdoor Dining Baking Frames Shelves Cushions"
)
HELP = ("About us", "Careers", "Press", "Stores", "Shipping", "Warranty", "Recycling", "Terms", "Imprint", "Contact")
SEARCH = Form(
    "Advanced search",
    "Find",
    (
        Field("words", "Keywords", "search", required=False),
        choice("sort", "Sort by", "Name", "Lowest price", "Highest price", "Best rated"),
        checkbox("cheap", "Under 50 only"),
        checkbox("upcoming", "Include upcoming products"),
    ),
)


class Product(NamedTuple):
    number: int
    name: str
    price: int
    rating: int | None


def product(number: int) -> Product:
    material = ("Oak", "Linen", "Copper", "Stone", "Glass")[number % 5]
    thing = ("lamp", "bowl", "stool", "vase", "tray", "basket", "jug")[number % 7]
    return Product(number, f"{material} {thing}", 9 + number * 13 % 80, 1 + number % 5)


def listing(products: list[Product]) -> list[list[object]]:
    return [[{item.name: f"/products/{item.number}"}, f"€{item.price}"] for item in products]


@views.app_context_processor
def menus() -> dict[str, object]:
    return {"departments": DEPARTMENTS.split(), "help": HELP}


@views.get("/")
def home() -> ResponseReturnValue:
    return page("This week's favourites", rows=listing([product(number) for number in range(6)]))


@views.get("/departments/<name>")
def department(name: str) -> ResponseReturnValue:
    number = min(max(request.args.get("page", 1, type=int), 1), 10**6)
    first = sum(name.encode()) * 100 + number * 12
    pages = {str(other): f"?page={other}" for other in range(max(number - 2, 1), number + 4)}
    products = [product(first + offset) for offset in range(12)]
    return page(name, text=f"Page {number}", rows=listing(products), links=pages | {"Next": f"?page={number + 1}"})


@views.get("/help/<topic>")
def help_page(topic: str) -> ResponseReturnValue:
    return page(topic, text="Our staff are glad to help, Monday to Friday from nine to five.")


@views.route("/search", methods=["GET", "POST"])
def search() -> ResponseReturnValue:
    if (asked := SEARCH.submitted()) is None:
        return SEARCH.page()
    words = asked["words"].lower()
    found = [item for item in map(product, range(12)) if words in item.name.lower()] or [product(0), product(1)]
    found = [item for item in found if item.price < 50 or not asked["cheap"]] or [product(0)]
    if asked["upcoming"]:
        found.append(product(14)._replace(rating=None))
    return SEARCH.page(text="Closest matches", rows=listing(rank_results(found, asked["sort"])))


def rank_results(found: list[Product], order: str) -> list[Product]:
    if order == "Best rated":
        return sorted(found, key=lambda item: (item.rating or 0) if g.fixed else item.rating, reverse=True)  # type: ignore[arg-type,return-value]
    if order == "Name":
        return sorted(found, key=lambda item: item.name)
    return sorted(found, key=lambda item: item.price, reverse=order == "Highest price")
