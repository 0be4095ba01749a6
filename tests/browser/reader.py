"""A student who knows a page only by its accessibility tree, and has only a keyboard."""

from typing import NamedTuple

from tests.browser.driving import judged


class Node(NamedTuple):
    role: str
    name: str
    id: int


class Reader:
    def __init__(self, page):
        self.page, self._browser = page, page.context.new_cdp_session(page)

    @property
    def nodes(self):
        """In reading order."""
        listed = self._browser.send("Accessibility.getFullAXTree")["nodes"]
        by_id = {each["nodeId"]: each for each in listed}

        def under(node):
            if not node["ignored"] and node["role"]["value"] != "InlineTextBox":
                name = " ".join(node.get("name", {}).get("value", "").split())
                yield Node(node["role"]["value"], name, node.get("backendDOMNodeId"))
            for id in node.get("childIds", ()):
                yield from under(by_id[id])

        return list(under(listed[0]))

    @property
    def text(self):
        return " ".join(each.name for each in self.nodes if each.role in ("StaticText", "image"))

    def focus(self, role, name):
        found = [each for each in self.nodes if each.role == role and each.name.startswith(name)]
        assert found, f"There is no {role} called {name!r}."
        self._browser.send("DOM.focus", {"backendNodeId": found[0].id})

    def press(self, role, name):
        self.focus(role, name)
        self.page.keyboard.press("Space" if role == "radio" else "Enter")
        judged(self.page)

    def type(self, name, text):
        self.focus("textbox", name)
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Enter")
        judged(self.page)
