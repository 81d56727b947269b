"""Forms of the server-rendered apps. Each app draws them in its own markup."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Any

from flask import g, render_template, request


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    type: str = "text"
    required: bool = True
    hint: str = ""
    pattern: str = ""
    limits: tuple[int, int] = (0, 0)
    options: tuple[str, ...] = ()
    same_as: str = ""

    def problem(self, text: str) -> str:
        if not text:
            return "This field is required." if self.required else ""
        if self.same_as and text != request.form.get(self.same_as, "").strip():
            return "The two entries differ."
        return "" if self._accepts(text) else f"This is not a valid entry. {self.hint}"

    def _accepts(self, text: str) -> bool:
        try:
            if self.type == "number":
                return self.limits[0] <= int(text) <= self.limits[1]
            if self.type == "date":
                return 1900 <= date.fromisoformat(text).year <= 2100
        except ValueError:
            return False
        if self.options:
            return text in self.options
        pattern = r"[^@\s]+@[^@\s]+\.\w+" if self.type == "email" else self.pattern or ".*"
        return len(text) <= 200 and bool(re.fullmatch(pattern, text, re.DOTALL))


def choice(name: str, label: str, *options: str, type: str = "select") -> Field:
    return Field(name, label, type, options=options)


def checkbox(name: str, label: str, required: bool = False) -> Field:
    return Field(name, label, "checkbox", required)


@dataclass(frozen=True)
class Form:
    title: str
    button: str
    fields: tuple[Field, ...]

    def submitted(self) -> dict[str, str] | None:
        """The values, if this request sent valid ones."""
        if request.method != "POST":
            return None
        values = {field.name: request.form.get(field.name, "").strip() for field in self.fields}
        g.problems = {field.name: field.problem(values[field.name]) for field in self.fields}
        return None if any(g.problems.values()) else values

    def page(self, **context: Any) -> str:
        return page(self.title, form=self, problems=g.get("problems", {}), **context)


def page(title: str, **context: Any) -> str:
    """Optional parts: `text`, `links` and `buttons` (label to URL), and `rows` (cells of text or of links)."""
    return render_template("page.html", title=title, **context)


def advance(wizard: tuple[Form, ...], key: str) -> dict[str, str] | str:
    """Takes the visitor through one form after another. Returns the next page, or all answers after the last."""
    done: list[dict[str, str]] = g.visitor.setdefault(key, [])
    asked = request.args.get("step", 0, type=int)
    del done[max(asked, 0) :]
    if len(done) == asked and (values := wizard[asked].submitted()) is not None:
        done.append(values)
        g.problems, g.blank = {}, True
    if len(done) == len(wizard):
        return {name: value for step in g.visitor.pop(key) for name, value in step.items()}
    step = len(done)
    back = {"Back": f"?step={step - 1}"} if step else {}
    return wizard[step].page(text=f"Step {step + 1} of {len(wizard)}", action=f"?step={step}", links=back)
