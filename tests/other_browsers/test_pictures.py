import io

import numpy as np
from PIL import Image
from scipy import ndimage


def test_the_dots_of_a_lab_stay_apart(tab):
    """WebKit stretches the ends of a line of no length along with the picture."""
    tab.open("/labs/response")
    # WebKit's own screenshot of an element may lose its top.
    box = tab.find("[data-picture] .plot").rect
    picture = Image.open(io.BytesIO(tab.driver.get_screenshot_as_png())).crop(
        (box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"])
    )
    is_coloured = np.ptp(np.asarray(picture.convert("RGB")), axis=2) > 100
    _, dots = ndimage.label(is_coloured)
    assert dots == 100
