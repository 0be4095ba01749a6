"""Do things to a page with the browser's own mouse and keyboard, and wait for what follows."""

from contextlib import contextmanager

from selenium.common import (
    ElementNotInteractableException,
    JavascriptException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driving import STOP

# What a person can read there. Selenium's own text is empty for parts of an SVG picture.
WORDS = """return [...document.querySelectorAll(arguments[0])]
  .filter((e) => e.checkVisibility({visibilityProperty: true}))
  .map((e) => e.innerText ?? e.textContent).join(" ").replace(/\\s+/g, " ").trim()"""
# These come from asking just as the page is being changed.
NOT_YET = [ElementNotInteractableException, JavascriptException, StaleElementReferenceException]


class Tab:
    def __init__(self, driver, root):
        self.driver, self.root = driver, root

    def wait(self, condition, failure):
        return WebDriverWait(self.driver, 15, 0.05, NOT_YET).until(lambda _: condition(), failure)

    def open(self, path):
        self.driver.get(self.root + path)
        self.judged()

    def judged(self):
        """Wait until the page has loaded and every edit has been answered."""
        script = "return document.readyState === 'complete' && !document.querySelector('.stale')"
        self.wait(lambda: self.driver.execute_script(script), "an edit is not answered")

    def arrives_at(self, path):
        self.wait(lambda: self.driver.current_url == self.root + path, f"it is not at {path}")
        self.judged()

    def find(self, selector):
        return self.wait(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def words(self, selector):
        """Firefox gives None if the page is left while the script runs."""
        return self.driver.execute_script(WORDS, selector) or ""

    def shows(self, selector, text):
        self.wait(lambda: text in self.words(selector), f"{selector} does not show {text!r}")

    def has(self, selector, name, value):
        self.wait(
            lambda: self.find(selector).get_attribute(name) == value,
            f"the {name} of {selector} is not {value!r}",
        )

    def click(self, *selectors):
        for selector in selectors:
            self.wait(lambda it=selector: self.find(it).click() or True, f"{selector} is hidden")
            self.judged()

    def go_on(self, button="#continue"):
        before = self.words("#title")
        self.click(button)
        self.wait(lambda: self.words("#title") not in ("", before), f"it stays at {before!r}")
        self.judged()

    def _with_control(self, key):
        keys = ActionChains(self.driver).key_down(Keys.CONTROL).send_keys(key)
        keys.key_up(Keys.CONTROL).perform()

    def type(self, name, *keys):
        """Replace the text of a field."""
        self.click(f'[name="{name}"]')
        self._with_control("a")
        ActionChains(self.driver).send_keys(*keys).perform()

    def pasted(self):
        """Leave the page, and paste the clipboard into a box."""
        self.open("/estimate/paste")
        self.click("[name=matrix]")
        self._with_control("v")
        box = self.find("[name=matrix]")
        return self.wait(lambda: box.get_property("value"), "nothing was pasted")

    @contextmanager
    def dragging(self, text):
        """Bring the handle to the stop that is spoken so, and hold it until the block ends."""
        way = self.driver.execute_script(
            f"return ({STOP})(...arguments)", self.find("[data-handle]"), text
        )
        (x, y), (last_x, last_y) = way["from"], way["to"]
        mouse = ActionChains(self.driver, duration=20)
        pointer = mouse.w3c_actions.pointer_action
        pointer.move_to_location(x, y).pointer_down()
        for part in (0.25, 0.5, 0.75, 1):
            pointer.move_to_location(x + part * (last_x - x), y + part * (last_y - y))
        mouse.perform()
        try:
            self.has("[data-handle]", "aria-valuetext", text)
            yield
        finally:
            ActionChains(self.driver).release().perform()
        self.judged()
