"""Look into a reply with CSS selectors. It is parsed as a browser would, when first looked at."""

from functools import cached_property

from selectolax.lexbor import LexborHTMLParser


class Element:
    def __init__(self, node):
        self.node = node

    def select(self, selector):
        """The descendants that match, each once."""
        found = {each.mem_id: each for each in self.node.css(selector)}
        return [Element(each) for id, each in found.items() if id != self.node.mem_id]

    def select_one(self, selector):
        return next(iter(self.select(selector)), None)

    def with_text(self, selector, text):
        return next(each for each in self.select(selector) if each.text.strip() == text)

    def words(self, selector):
        return " ".join(" ".join(each.text for each in self.select(selector)).split())

    @property
    def name(self):
        return self.node.tag

    @property
    def text(self):
        return self.node.text()

    @property
    def texts(self):
        """The pieces of text between its tags."""
        return [it for each in self.node.text(separator="\0").split("\0") if (it := each.strip())]

    @property
    def spaced_text(self):
        return self.node.text(separator=" ")

    @property
    def parent(self):
        return Element(self.node.parent)

    @property
    def attrs(self):
        return {name: value or "" for name, value in self.node.attributes.items()}

    def get(self, name, default=None):
        return self.attrs.get(name, default)

    def __getitem__(self, name):
        return self.attrs[name]

    def __eq__(self, other):
        return repr(self) == repr(other)

    def __repr__(self):
        return self.node.html


class Document(Element):
    def __init__(self, source):
        self.source = source

    @cached_property
    def node(self):
        return LexborHTMLParser(self.source).root


class Page(Document):
    def __init__(self, response):
        super().__init__(response.text)
        self.status = response.status_code
        self.path = response.request.path

    def value(self, field):
        control = self.select_one(f'[name="{field}"]')
        return control.text if control.name == "textarea" else control["value"]

    def verdict(self, name):
        return self.select_one(f"#note-{name}").get("data-verdict")

    def bars(self, selector):
        """Each label of a histogram, with its count in each round."""
        return {
            row.select_one("bdi").text: [int(count.text) for count in row.select("td b")]
            for row in self.select(f"{selector} .histogram tbody tr")
        }

    @property
    def beat(self):
        return self.select_one("[data-beat]")["data-beat"]

    @property
    def audit(self):
        return self.select_one("#audit")["data-state"]

    @property
    def places(self):
        return "".join(marker["data-place"][0] for marker in self.select("[data-marker]"))
