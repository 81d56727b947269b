"""The fixed apps have no fault at all, so that any fault reported on them is a false alarm."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from werkzeug.test import Client

from benchmarks.apps import Copy
from benchmarks.apps.planted import RESET_FILE, UNPLANNED, shop
from benchmarks.gains import START, GainLog, read_gains
from benchmarks.serve import create

AWKWARD = ["", "0", "-1", "7", "12345", "1e999", "NaN", "9" * 40, "x" * 500, "O'Neil", '"<b>', "Zoë 李", "\0", "on"]
VALUES = st.sampled_from([*AWKWARD, "2030-05-01", "0001-01-01", "9999-12-31", "2020-01-01"])
FORMS = {
    "shop": ["/search", "/gift-cards", "/cart", "/checkout?step=0", "/account/Profile", "/orders/2"],
    "staff": ["/people", "/leave", "/rooms", "/reports/payroll", "/hire?step=0", "/hire?step=3", "/hire?step=-1"],
}


def client(app, folder, fixed):
    return Client(create(app, Copy(folder, GainLog(folder), fixed=fixed)))


@pytest.fixture(scope="module", params=FORMS)
def fixed(request, tmp_path_factory):
    return client(request.param, tmp_path_factory.mktemp("app"), fixed=True), FORMS[request.param]


@settings(derandomize=True, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_no_form_of_a_fixed_app_fails_on_awkward_input(fixed, data):
    browser, paths = fixed
    browser.post("/products/0")
    path = data.draw(st.sampled_from(paths))
    page = browser.get(path)
    assert page.status_code == 200
    values = st.sampled_from(re.findall(r'(?:<option *>|value=")([^<"]*)', page.text) or [""]) | VALUES
    form = {name: data.draw(values) for name in sorted(set(re.findall(r' name="(\w+)"', page.text)))}
    assert browser.post(path, data=form).status_code in (200, 302)


@pytest.mark.parametrize("path", ["/api/invoices", "/api/invoices/0/payments"])
def test_the_fixed_api_takes_or_refuses_any_amount(tmp_path, path):
    browser = client("ledger", tmp_path, fixed=True)
    bodies = [
        dict.fromkeys(["quantity", "price", "discount", "amount"], text) | {"currency": "USD"} for text in AWKWARD
    ]
    assert {browser.post(path, json=body).status_code for body in bodies} == {200, 400}


def test_touching_the_reset_file_restores_the_data(tmp_path):
    browser = client("shop", tmp_path, fixed=False)
    browser.post("/orders/2")
    assert "Cancelled" in browser.get("/orders").text
    (tmp_path / RESET_FILE).touch()
    assert "Cancelled" not in browser.get("/orders").text


def test_an_error_that_nobody_planted_is_not_counted_as_a_planted_one(tmp_path):
    log = GainLog(tmp_path)
    log.add([START])
    app = shop.create(Copy(tmp_path, log))
    app.add_url_rule("/stray", "stray", lambda: 1 / 0)
    assert Client(app).get("/stray").status_code == 500
    assert list(read_gains(tmp_path)) == [f"{UNPLANNED}ZeroDivisionError('division by zero')"]
