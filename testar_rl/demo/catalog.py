"""What the shop sells. Prices are in cents."""

from typing import NamedTuple


class Product(NamedTuple):
    id: int
    name: str
    category: str
    price: int
    drawing: str
    colour: str
    blurb: str
    stars: tuple[int, ...]


_PRODUCTS = (
    Product(1, "Boston fern", "Plants", 1800, "fern", "#dcebd9", "Soft fronds that love a steamy bathroom.", (5, 4, 5)),
    Product(2, "Fiddle-leaf fig", "Plants", 4200, "fig", "#f3e6cf", "Tall and glossy, for a bright corner.", (4, 4)),
    Product(3, "Desert cactus", "Plants", 1200, "cactus", "#f6dfd6", "Happiest when it is forgotten.", (5, 5)),
    Product(4, "Terracotta pot", "Pots", 900, "pot", "#e3e8f0", "Unglazed clay that lets roots breathe.", (4, 3, 5)),
    Product(5, "Stoneware bowl", "Pots", 2400, "bowl", "#efe7dc", "Wide and shallow, made for succulents.", (5,)),
    Product(6, "Watering can", "Tools", 2900, "can", "#d9eaea", "One litre, with a long and precise spout.", (4, 5)),
    Product(7, "Brass mister", "Tools", 1600, "mister", "#ece4f0", "A fine mist for thirsty leaves. Just in.", ()),
)
PRODUCTS = {product.id: product for product in _PRODUCTS}
CATEGORIES = ("Plants", "Pots", "Tools")
DELIVERY_FEES = {"Standard": 400, "Express": 900, "Collect in store": 0}
DELIVERY_DAYS = {"Standard": 4, "Express": 1}
TOPICS = ("My order", "Plant care", "Something else")
