"""Work a panel as its front end would: only through the controls in the HTML that it sent."""

from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, panel):
        self.panel, self.sent = panel, []
        panel.send = self.sent.append
        super().__init__()
        self.read()

    def read(self):
        self.controls, self.fields, self.words, self._open = [], {}, [], None
        self.reset()
        self.feed(self.panel.frame["html"])
        assert "Something went wrong" not in self.text or self.panel.problem.endswith("on purpose")
        return self

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if "data-do" in attributes:
            self._open = attributes | {"label": attributes.get("aria-label", "")}
            self.controls.append(self._open)
        if "name" in attributes:
            self._field = self.fields[attributes["name"]] = attributes | {"options": []}
        if tag == "option":
            self._field["options"].append(attributes["value"])

    def handle_endtag(self, tag):
        if tag == "button":
            self._open = None

    def handle_data(self, data):
        self.words.append(data)
        if self._open and "aria-label" not in self._open:
            self._open["label"] += data

    @property
    def text(self):
        return " ".join(" ".join(self.words).split())

    def find(self, action):
        return [control for control in self.controls if control["data-do"] == action]

    def send(self, message, *buffers):
        self.panel._handle_custom_msg(message, buffers)
        return self.read()

    def click(self, control):
        if isinstance(control, str):
            (control,) = [found for found in self.controls if found["label"] == control]
        return self.send({"do": control["data-do"], "value": control["data-value"], "id": "x"})

    def fill(self, **values):
        for name, value in values.items():
            options = self.fields[name]["options"]
            assert not options or str(value) in options
            self.send({"do": "edit", "value": name, "fields": {name: str(value)}, "id": "x"})
        return self

    def tick(self):
        assert self.panel.frame["pause"] is not None
        return self.send({"do": "tick", "frame": self.panel.frame["number"]})

    def settle(self):
        while self.panel.frame["pause"] is not None:
            self.tick()
        return self
