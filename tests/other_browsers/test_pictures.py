import io

import numpy as np
from PIL import Image
from scipy import ndimage


def count_dots(tab):
    # WebKit's own screenshot of an element may lose its top.
    box = tab.find("[data-picture] .plot").rect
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
