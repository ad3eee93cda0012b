"""Read a submitted form, and draw it again with its input and errors."""

import hashlib
import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from flask import g
from werkzeug.datastructures import MultiDict

from scoreline_gateway.pages.base.edits import Shown, differ, read_fields, write_fields
from scoreline_shared.messages import Message
from scoreline_shared.problems import Conflict, InvalidInput, Problem

# Holds the key by which a second tap is known. Each drawing of a form has its own.
ONCE_FIELD = "_once"


class Question(Conflict):
    """The form is drawn again with this message, and a button that answers yes."""

    def __init__(self, message: Message, yes: str) -> None:
        super().__init__(message)
        self.text, self.yes = message.text("page"), yes
        # A yes holds only for the words that were shown.
        self.id = hashlib.sha256(self.text.encode()).hexdigest()[:16]


class Form:
    """What was submitted. `key` tells apart forms of one name, such as one for each team."""

    def __init__(self, values: MultiDict[str, str], etag: str | None = None) -> None:
        self.values = values
        self.name = values.get("_form", "")
        self.key = values.get("_key", "")
        # Of what the form edits, as it was when the form was brought up to date.
        self.etag = etag

    def changed(self, *names: str) -> bool:
        """Whether saving a form that edits something would change any of these fields."""
        shown = self.raw("_shown")
        return not shown or differ(dict(self.values.lists()), read_fields(shown), names)

    def ask(self, message: Message, yes: str = "Yes, go ahead") -> None:
        """Go on only once the person has answered yes. Call it before anything is written."""
        question = Question(message, yes)
        if question.id not in self.all("_sure"):
            raise question

    def raw(self, name: str) -> str:
        return self.values.get(name, "")

    def text(self, name: str) -> str:
        return self.raw(name).strip()

    def optional(self, name: str) -> str | None:
        return self.text(name) or None

    def lines(self, name: str) -> list[str]:
        return [line.strip() for line in self.raw(name).splitlines() if line.strip()]

    def all(self, name: str) -> list[str]:
        return self.values.getlist(name)

    def checked(self, name: str) -> bool:
        return name in self.values

    def number(self, name: str) -> int | None:
        """None if it is blank."""
        text = self.text(name).replace("\N{MINUS SIGN}", "-")
        if text and not re.fullmatch(r"[+-]?\d{1,12}", text):
            raise InvalidInput.at(name, "form.not-whole-number")
        return int(text) if text else None

    def required_number(self, name: str) -> int:
        number = self.number(name)
        if number is None:
            raise InvalidInput.at(name, "form.no-number")
        return number


@dataclass
class Refusal:
    form: Form
    # Each is taken out when it is drawn, so that what no field shows can be shown elsewhere.
    unshown: list[dict[str, Any]]
    # A validator's message says "This", so away from its field it needs the field's name.
    from_validators: bool = False
    question: Question | None = None
    # A service failed, so the form may have been saved. Sending it again is then a repeat.
    in_doubt: bool = False

    def take(self, name: str | None = None) -> str:
        """The errors of a field and its parts, or else all that are left."""
        taken = [e for e in self.unshown if name is None or _is_within(e["field"], name)]
        self.unshown = [error for error in self.unshown if error not in taken]
        return " ".join(dict.fromkeys(self._text(error, name is None) for error in taken))

    def _text(self, error: dict[str, Any], away_from_field: bool) -> str:
        message, words = Message.read(error), re.findall("[a-z]+", error["field"])
        if self.from_validators and away_from_field and words:
            message = Message("request.field", field=" ".join(words).capitalize(), fault=message)
        return message.text("page")


def _is_within(field: str, name: str) -> bool:
    return f"{field}.".startswith(f"{name}.")


def _errors(problem: Problem) -> list[dict[str, Any]]:
    """A refusal that blames no field stands beside the setting that it advises, if any."""
    field = next(iter(problem.message.settings()), "")
    return list(problem.members.get("errors") or [{"field": field, **problem.message.document()}])


def marking(code: str, faults: Mapping[str, Message]) -> InvalidInput:
    """A refusal with one message for the whole form, and one beside each field at fault."""
    return InvalidInput(code).blaming({"": Message(code), **faults})


@contextmanager
def blaming(fields: Mapping[str, str]) -> Iterator[None]:
    """Show the errors of the API's fields beside the form's. "" is a refusal that names none."""
    try:
        yield
    except Problem as problem:
        if problem.status in (404, 409, 422):
            errors = problem.members["errors"] = _errors(problem)
            for error in errors:
                ours = (to for name, to in fields.items() if _is_within(error["field"], name))
                error["field"] = next(ours, error["field"])
        raise


def remember_refusal(form: Form, problem: Problem) -> None:
    if isinstance(problem, Question):
        g.refusal = Refusal(form, [], question=problem)
    else:
        from_validators = problem.message.code == "request.invalid"
        g.refusal = Refusal(form, _errors(problem), from_validators, in_doubt=problem.status >= 500)


@contextmanager
def standing_by(problem: Problem) -> Iterator[None]:
    """After a failure the page may not be drawn either. Only the first says what may be saved."""
    try:
        yield
    except Problem:
        if problem.status >= 500:
            raise problem from None
        raise


def keep_input(form: Form) -> None:
    """For a form that was good, but is drawn again."""
    g.refusal = Refusal(form, [])


@contextmanager
def drawing_unseen() -> Iterator[dict[tuple[str, str], Shown]]:
    """Collect what each form shows, by name and key. All that `g` holds is read afresh."""
    earlier = dict(vars(g))
    vars(g).clear()
    g.editing_forms, g.shown = earlier["editing_forms"], {}
    try:
        yield g.shown
    finally:
        del g.shown
        vars(g).update(earlier | vars(g))


def unshown_refusal() -> str:
    """For the layout: the errors of a form that is no longer on the page."""
    refusal: Refusal | None = g.get("refusal")
    return refusal.take() if refusal else ""


class FormView:
    """A form as a template draws it: fresh, or as it was submitted if it was refused."""

    def __init__(self, name: str, key: object = "") -> None:
        self.name, self.key = name, str(key)
        refusal: Refusal | None = g.get("refusal")
        is_mine = refusal and (refusal.form.name, refusal.form.key) == (self.name, self.key)
        self._refusal = refusal if is_mine else None
        self.question = self._refusal.question if self._refusal else None
        self._shown = Shown()

    def hidden(self) -> list[tuple[str, str]]:
        """What the form carries beside its fields. Call it once they are drawn."""
        sent = self._refusal.form if self._refusal else Form(MultiDict())
        once = sent.raw(ONCE_FIELD) if self._refusal and self._refusal.in_doubt else ""
        carried = [("_form", self.name), (ONCE_FIELD, once or secrets.token_hex(16))]
        carried.append(("_key", self.key))
        if self.name in g.get("editing_forms", ()):
            g.get("shown", {})[self.name, self.key] = self._shown
            carried.append(("_shown", sent.raw("_shown") or write_fields(self._shown.fields)))
        carried += [("_sure", answered) for answered in sent.all("_sure")]
        return [(name, value) for name, value in carried if value]

    @property
    def refused(self) -> bool:
        return self._refusal is not None

    def id(self, name: str) -> str:
        return "-".join(filter(None, (self.name, self.key, name)))

    def value(self, name: str, default: Any = "", choices: Sequence[Any] = ()) -> str:
        fresh = "" if default is None else str(default)
        labels = (str(c[1]) for c in choices if not isinstance(c, str) and str(c[0]) == fresh)
        self._shown.add(name, fresh, next(labels, ""))
        return self._refusal.form.raw(name) if self._refusal else fresh

    def chosen(self, name: str, value: Any, default: bool = False, label: str = "") -> bool:
        self._shown.add(name, str(value) if default else None, str(label))
        return str(value) in self._refusal.form.all(name) if self._refusal else default

    def summarise(self, group: str, words: str) -> str:
        """Say how a group in `together` reads, for a clash. It draws nothing."""
        self._shown.summaries[group] = words
        return ""

    def error(self, name: str) -> str:
        return self._refusal.take(name) if self._refusal else ""

    def other_errors(self) -> str:
        return self._refusal.take() if self._refusal else ""
