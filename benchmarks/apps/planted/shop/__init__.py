"""A web shop: server-rendered, with semantic markup and HTML's own validation."""

from flask import Flask

from benchmarks.apps import Copy
from benchmarks.apps.planted.hosting import host
from benchmarks.apps.planted.shop import account, cart, catalogue


def create(copy: Copy) -> Flask:
    return host("shop", copy, catalogue.views, cart.views, account.views, seed=account.seed)
