"""The directory, personnel files and hiring."""

import sqlite3
from contextlib import closing

from flask import Blueprint, abort, g, request
from flask.typing import ResponseReturnValue

from benchmarks.apps.planted.forms import Field, Form, advance, checkbox, choice, page

views = Blueprint("people", __name__)
DEPARTMENTS = ("Sales", "Finance", "Workshop", "Support")
GIVEN = ("Ada", "Ben", "Cleo", "Dan", "Eva", "Finn", "Gus", "Hana", "Ivo", "Jo", "Kim")
FAMILY = ("Archer", "Baker", "Cooper", "Dyer", "Fisher", "Glover", "Mason", "Miller", "Porter", "Smith", "Turner")
NAMES = [f"{given} {family}" for family in FAMILY for given in GIVEN]
SALARIES = {2022: 31000, 2023: 32500, 2024: 34000}
SEARCH = Form("Directory", "Search", (Field("name", "Name contains", required=False),))
PERSON = (Field("first", "First name"), Field("last", "Last name"), Field("email", "Private e-mail", "email"))
JOB = (
    choice("department", "Department", *DEPARTMENTS),
    Field("start", "Start date", "date", hint="YYYY-MM-DD"),
    Field("hours", "Hours per week", "number", hint="Between 8 and 40", limits=(8, 40)),
)
LOGIN = (
    Field("pin", "Door PIN", "password", hint="4 digits", pattern="[0-9]{4}"),
    Field("again", "Repeat door PIN", "password", same_as="pin"),
)
HIRING = (
    Form("New hire: person", "Next", PERSON),
    Form("New hire: job", "Next", JOB),
    Form("New hire: access", "Next", LOGIN),
    Form("New hire: check", "Finish", (checkbox("signed", "The contract is signed", required=True),)),
)


@views.route("/people", methods=["GET", "POST"])
def directory() -> ResponseReturnValue:
    found = find_people((SEARCH.submitted() or {}).get("name", ""))
    start = max(request.args.get("from", 0, type=int), 0)
    rows = [[{name: f"/people/{n}"}, DEPARTMENTS[n % 4], f"ext. {200 + n}"] for n, name in found[start : start + 12]]
    pages = {str(first // 12 + 1): f"/people?from={first}" for first in range(0, len(found), 12)}
    return SEARCH.page(text=f"{len(found)} people found", rows=rows, links=pages)


def find_people(part: str) -> list[tuple[int, str]]:
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE people (id, name)")
        database.executemany("INSERT INTO people VALUES (?, ?)", enumerate(NAMES))
        if g.fixed:
            return database.execute("SELECT * FROM people WHERE name LIKE ?", [f"%{part}%"]).fetchall()
        return database.execute(f"SELECT * FROM people WHERE name LIKE '%{part}%'").fetchall()


@views.get("/people/<int:number>", defaults={"tab": "Summary"})
@views.get("/people/<int:number>/<tab>")
def personnel_file(number: int, tab: str) -> ResponseReturnValue:
    if number >= len(NAMES):
        abort(404)
    home = f"/people/{number}"
    links = {name: f"{home}/{name}" for name in ("Skills", "Equipment", "Contract", "Training", "Reviews")}
    if tab == "Contract":
        links["Earlier versions"] = f"{home}/Versions"
    rows = [[f"Contract of {year}", {"Compare": f"{home}/compare/{year}"}] for year in reversed(SALARIES)]
    return page(f"{NAMES[number]}: {tab}", text="On file.", links=links, rows=rows if tab == "Versions" else [])


@views.get("/people/<int:number>/compare/<int:year>")
def compare_contracts(number: int, year: int) -> ResponseReturnValue:
    if year not in SALARIES:
        abort(404)
    back = {"Back to the file": f"/people/{number}"}
    if g.fixed and year - 1 not in SALARIES:
        return page("Changes", text="This is the first contract.", links=back)
    return page("Changes", text=f"The salary rose by {SALARIES[year] - SALARIES[year - 1]}.", links=back)


@views.route("/hire", methods=["GET", "POST"])
def hire() -> ResponseReturnValue:
    if isinstance(answers := advance(HIRING, "hire"), str):
        return answers
    return page("Welcome aboard", text=issue_badge(answers))


def issue_badge(hired: dict[str, str]) -> str:
    hours = int(hired["hours"]) if g.fixed else hired["hours"]
    return "Full-time badge" if hours >= 36 else "Part-time badge"  # type: ignore[operator]
