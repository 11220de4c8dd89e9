"""Reads the POST forms of a page, and sends them as a browser without scripts does. This module needs no Django."""

from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urlencode

URLENCODED = "application/x-www-form-urlencoded"


class Form(NamedTuple):
    """A form as one of its buttons sends it. `required` names the fields that a browser would not leave empty."""

    path: str
    fields: dict[str, str]
    required: frozenset[str] = frozenset()

    def filled(self, **fields):
        return self._replace(fields=self.fields | fields)

    @property
    def body(self):
        return urlencode(self.fields)

    def send(self, client, **options):
        return client.post(self.path, self.body, content_type=URLENCODED, **options)


class _FormParser(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.forms, self.action, self.textarea = path, [], None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value") or ""
        if tag == "form" and given.get("method") == "post":
            self.action, self.fields, self.required, self.buttons = given.get("action") or self.path, {}, set(), []
        elif self.action is None or "disabled" in given or "form" in given:
            return
        elif (tag == "button" and given.get("type") != "button") or given.get("type") == "submit":
            self.buttons.append({name: value} if name else {})
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in given or self.select not in self.fields):
            self.fields[self.select] = value
        elif tag in ("input", "textarea") and name:
            self.textarea = name if tag == "textarea" else None
            self.required |= {name} if "required" in given else set()
            if given.get("type") not in ("checkbox", "radio") or "checked" in given:
                self.fields[name] = value or "on" * (given.get("type") == "checkbox")

    def handle_data(self, data):
        if self.textarea:
            self.fields[self.textarea] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.textarea = None
        if tag == "form" and self.action is not None:
            self.forms += [Form(self.action, self.fields | each, frozenset(self.required)) for each in self.buttons]
            self.action = None


def forms_in(html, path):
    """Return a Form for each submit button of the page at `path`."""
    parser = _FormParser(path)
    parser.feed(html)
    return parser.forms


def form_on(client, page, path=None, **button):
    """Load a page, and return its first form that posts to `path` (by default, the page) and has these values."""
    forms = forms_in(client.get(page).text, page)
    return next(form for form in forms if form.path == (path or page) and button.items() <= form.fields.items())
