"""A page's forms, read from its HTML and sent as a browser sends them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from io import BytesIO


@dataclass
class PageForm:
    """It keeps what it was drawn with, like a tab that is left open."""

    post: object
    values: dict = field(default_factory=dict)  # by name, a list
    controls: set = field(default_factory=set)  # the names that she can edit
    marked: set = field(default_factory=set)
    buttons: dict = field(default_factory=dict)  # by its words, what it adds

    def __getitem__(self, name):
        return (self.values.get(name) or [""])[-1]

    def fill(self, edits):
        """True ticks a box, and False unticks it. Bytes are a file."""
        assert edits.keys() <= self.controls, edits.keys() - self.controls
        for name, value in edits.items():
            if isinstance(value, bool):
                value = ["on"] if value else []
            self.values[name] = value if isinstance(value, list) else [value]
        return self

    def press(self, button):
        return self.post(self.sent_by(button))

    def sent_by(self, button):
        data = {}
        for name, values in (self.values | self.buttons[button]).items():
            data[name] = [(BytesIO(each), "file") if isinstance(each, bytes) else each for each in values]
        if any(isinstance(each, tuple) for values in data.values() for each in values):
            # Werkzeug's client writes an empty field of an upload in a way that swallows the next.
            return {name: values for name, values in data.items() if any(values)}
        return data


class _Reader(HTMLParser):
    def __init__(self, post):
        super().__init__()
        self.post, self.forms = post, []
        self.form = self.select = self.open = None
        self.text = ""

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form" and given.get("method") == "post":
            self.form = PageForm(self.post)
            self.forms.append(self.form)
        if self.form is None:
            return
        name = given.get("name")
        if name and tag != "button" and given.get("type") != "hidden":
            self.form.controls.add(name)
        if "aria-invalid" in given:
            self.form.marked.add(name)
        if tag == "input" and name:
            self._input(name, given)
        elif tag == "select":
            self.select = self.form.values.setdefault(name, [])
            self.select.append(None)
        elif tag == "option" and ("selected" in given or self.select[-1] is None):
            self.select[-1] = given["value"]
        elif tag in ("button", "textarea"):
            self.open, self.text = given, ""

    def _input(self, name, given):
        if given.get("type") not in ("checkbox", "radio"):
            self.form.values.setdefault(name, []).append(given.get("value", ""))
        elif "checked" in given:
            self.form.values.setdefault(name, []).append(given.get("value", "on"))

    def handle_data(self, data):
        self.text += data

    def handle_endtag(self, tag):
        if self.form is None:
            return
        if tag == "form":
            self.form = None
        elif tag == "textarea" and "name" in self.open:
            self.form.values[self.open["name"]] = [self.text]
        elif tag == "button" and self.open.get("type") != "button" and "hidden" not in self.open:
            adds = {self.open["name"]: [self.open["value"]]} if "name" in self.open else {}
            self.form.buttons[self.text.strip()] = adds


def forms_of(markup, post):
    reader = _Reader(post)
    reader.feed(markup)
    return reader.forms


def form_with(button, markup, post):
    forms = forms_of(markup, post)
    found = [form for form in forms if button in form.buttons]
    assert found, f"no button {button!r} among {[list(form.buttons) for form in forms]}"
    return found[0]
