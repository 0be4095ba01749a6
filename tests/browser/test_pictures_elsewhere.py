"""Pictures that are saved, and pictures in another site's frame."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import by_mouse, drag, meets_the_standards

SURVEY = "/estimate?positives=45&n=150&sensitivity=0.96&specificity=0.89"
PICTURES = [
    *(
        "/?candidate=5/16",
        "/start?beat=why",
        "/guide",
        "/practice/1000000001",
        "/lesson",
        "/lesson/shift",
    ),
    *("/labs/response", "/labs/decisions", "/labs/states", "/diagnosis/second-test/1"),
]


def saved(page, format):
    button = page.locator(f"[data-save={format}]").first
    if not button.is_visible():
        page.locator(".save-menu summary").first.click()
    with page.expect_download() as download:
        button.click()
    assert download.value.suggested_filename.endswith(f".{format}")
    return download.value.path().read_bytes()


def shares_of_the_two_colours(data):
    """Of all the pixels that are strongly orange or blue, and the shape of the box around them."""
    pixels = np.asarray(Image.open(io.BytesIO(data)).convert("RGB")).astype(int)
    lean = pixels[..., 0] - pixels[..., 2]
    rows, columns = np.nonzero(abs(lean) > 60)
    return (lean > 60).sum() / len(rows), np.ptp(rows) / np.ptp(columns)


@pytest.mark.parametrize("path", PICTURES)
def test_a_saved_picture_looks_like_the_one_on_screen(visit, path):
    page = visit(path, device_scale_factor=2, reduced_motion="reduce")
    hidden = page.locator("[data-picture]").locator(
        ".save-menu, u, summary:not(.slider-value), .stage-heading"
    )
    on_screen = page.locator("[data-picture]").screenshot(mask=[hidden], mask_color="#fff")
    file = saved(page, "png")
    assert Image.open(io.BytesIO(file)).width >= 2000
    assert shares_of_the_two_colours(file) == pytest.approx(
        shares_of_the_two_colours(on_screen), abs=0.06
    )


def test_an_svg_file_has_the_present_settings_a_description_and_only_plain_shapes(visit):
    page = visit("/start?beat=common")
    drag(page, "sick", "10 in 100")
    source = saved(page, "svg").decode()
    file = ElementTree.fromstring(source)
    assert file.findtext("{*}title") == "Of 2,000 people, 280 test positive."
    assert file.findtext("{*}desc").startswith("190 are sick. 90 are healthy. 68% of the positive")
    assert {"10 in 100", "190 are sick"} <= {each.text for each in file.findall(".//{*}text")}
    assert not any(word in source for word in ("foreignObject", "var(", "color(", "127.0.0.1"))


def test_an_estimate_is_saved_as_png_too(visit):
    assert shares_of_the_two_colours(saved(visit(SURVEY), "png"))[0] == 1


def test_a_picture_that_is_out_of_date_is_not_saved(visit):
    page = visit("/guide/1")
    page.route("**/guide/1", lambda route: route.abort())
    page.click("[data-marker='1']")
    page.click(".save-menu summary")
    page.click("[data-save=svg]")
    expect(page.locator("[data-failed]")).to_contain_text("The picture was not saved.")


@pytest.fixture
def course_page(visit, server, tmp_path):
    """Another origin, whose page frames an address of ours. It gives the page and the frame."""

    def course_page(address):
        # Chromium lets only a local page, such as a file, frame a server on this machine.
        file = tmp_path / "course.html"
        file.write_text(f'<iframe src="{server.url}{address}" width="720" height="600"></iframe>')
        page = visit(file.as_uri())
        return page, page.frame_locator("iframe")

    return course_page


def test_in_another_sites_frame_a_handle_moves_the_picture_and_nothing_is_kept(course_page):
    page, frame = course_page("/embed/labs/decisions")
    caption, handle = frame.locator(".figure-caption"), frame.locator("[data-handle]")
    expect(caption).to_contain_text("You open 0,")
    handle.locator("circle").last.hover()
    box = frame.locator("[data-track]").bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 0.3 * box["width"], box["y"], steps=3)
    expect(caption).to_contain_text("You open 300, and find 60")
    page.mouse.up()
    handle.press("Home")
    expect(caption).to_contain_text("You open 0,")
    assert page.context.storage_state() == {"cookies": [], "origins": []}


def test_quick_taps_in_a_frame_all_count(course_page):
    _page, frame = course_page("/embed/guide/1")
    frame.locator("[data-marker]").first.wait_for()
    frame.locator("[data-marker]").evaluate_all("all => all.slice(0, 3).forEach(it => it.click())")
    expect(frame.locator("#flags")).to_contain_text("Flagged in your mix: 10")


def test_an_ordinary_page_does_not_open_in_a_frame(chromium, server):
    page = chromium.new_page()
    with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
        page.set_content(f'<iframe src="{server.url}/labs/decisions"></iframe>')
    expect(page.frame_locator("iframe").locator("[data-picture]")).to_have_count(0)
    page.close()


def test_a_frame_meets_the_standards_and_takes_a_typed_number(visit):
    page = visit("/embed/examples/screening")
    by_mouse(page, "candidate=1%")
    expect(page.locator("#population")).to_contain_text("Flagged in your mix: 590")
    meets_the_standards(page)
