"""Each planted fault is there, and is gone from the fixed shop."""

from contextlib import contextmanager
from http.cookiejar import CookieJar
from threading import Thread
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from testar_rl.demo.server import ShopServer

ADD = ("cart/1/add", {})
CUSTOMER = {"name": "A", "email": "a@example.com", "address": "B"}
both_shops = pytest.mark.parametrize("fixed", [False, True])


@contextmanager
def visiting(**options):
    """Gives a function that makes a request, as one browser would, and returns the status and the text."""
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def request(path, form=None):
        try:
            answer = opener.open(server.url + path, None if form is None else urlencode(form).encode())
        except HTTPError as error:
            answer = error
        with answer:
            return answer.status, answer.read().decode()

    with ShopServer(**options) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield request
        finally:
            server.shutdown()


@both_shops
@pytest.mark.parametrize(
    "steps", [[("shop?sort=Rating", None)], [ADD, ("checkout", {**CUSTOMER, "delivery": "Collect in store"})]]
)
def test_server_errors(steps, fixed):
    with visiting(fixed=fixed) as request:
        statuses = [request(*step)[0] for step in steps]
    assert statuses == [200] * (len(steps) - 1) + [200 if fixed else 500]


@both_shops
def test_the_fault_that_only_the_log_shows(fixed, caplog):
    with visiting(fixed=fixed) as request:
        assert request("contact", {**CUSTOMER, "text": "Hello", "copy": "on"})[0] == 200
    assert ("KeyError: 'sender'" in caplog.text) != fixed


def test_an_order_from_start_to_end():
    with visiting() as request:
        request(*ADD)
        assert '"total": 5400' in request("api/cart/1", {"quantity": 3})[1]
        assert "€63.00" in request("checkout", {**CUSTOMER, "delivery": "Express"})[1]
        assert "Cancelled" in request("orders/1001/cancel", {})[1]
        assert request("api/orders/1001/parcel") == (200, '{"parcel": null}')


@pytest.mark.parametrize(
    ("path", "form", "status"),
    [
        ("products/99", None, 404),
        ("orders/1001", None, 404),
        ("products/1/reviews", {"stars": "12", "text": "x"}, 422),
        ("api/cart/1", {"quantity": "1e5"}, 422),
        ("checkout", {"name": "A"}, 422),
        ("contact", {}, 422),
    ],
)
def test_bad_input_is_no_fault(path, form, status):
    with visiting() as request:
        request(*ADD)
        assert request(path, form)[0] == status


def test_deleting_the_data_file_resets_the_shop(tmp_path):
    with visiting(data=tmp_path / "shop.json") as request:
        assert "&lt;b&gt;Lovely" in request("products/1/reviews", {"stars": "5", "text": "<b>Lovely"})[1]
        (tmp_path / "shop.json").unlink()
        assert "Lovely" not in request("products/1")[1]
