import io

import numpy as np
from PIL import Image
from scipy import ndimage


def count_dots(tab, selector="[data-picture] .plot"):
    # WebKit's own screenshot of an element may lose its top.
    box = tab.find(selector).rect
    picture = Image.open(io.BytesIO(tab.driver.get_screenshot_as_png())).crop(
        (box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"])
    )
    is_coloured = np.ptp(np.asarray(picture.convert("RGB")), axis=2) > 100
    _, dots = ndimage.label(is_coloured)
    return dots


def test_the_dots_of_a_lab_stay_apart(tab):
    """WebKit stretches the ends of a line of no length along with the picture."""
    tab.open("/labs/response")
    # In a browser that has just started, the window can still be blank when the page has loaded.
    assert tab.wait(lambda: count_dots(tab), "no dots are drawn") == 100


# The file is shown in place of the page, and is not downloaded.
SHOW_SAVED_FILE = """
HTMLAnchorElement.prototype.click = function () {
  document.body.replaceChildren(Object.assign(new Image(700), {id: "saved", src: this.href}));
};"""


def test_a_saved_picture_has_every_dot(tab):
    tab.open("/labs/response")
    tab.driver.execute_script(SHOW_SAVED_FILE)
    tab.click(".save-menu summary")
    tab.find("[data-save=png]").click()
    in_the_legend = 3
    tab.wait(lambda: count_dots(tab, "#saved") == 100 + in_the_legend, "the dots are not all there")


def test_the_crowd_ends_up_sorted(tab):
    tab.open("/start")
    tab.click("#guess-5")
    tab.shows("#title", "You said 90%. It is 16%.")
    tab.wait(
        lambda: not tab.driver.execute_script("return document.getAnimations().length"),
        "it goes on",
    )
    heads_and_bodies = 2 * 118
    assert count_dots(tab, ".people") == heads_and_bodies
