"""A class on plain HTTP, at an address that is not localhost."""

import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import PHONE, WALL

ROOM = "http://classroom.test"


@pytest.fixture
def visit_room(visit, server):
    """The server is the browser's proxy, so the name is never looked up."""
    return lambda address, **options: visit(address, proxy={"server": server.url}, **options)


def scanned(page):
    """What a camera would read from the screen."""
    codes = zxingcpp.read_barcodes(
        Image.open(io.BytesIO(page.screenshot())),
        formats=zxingcpp.BarcodeFormat.QRCode,
        binarizer=zxingcpp.Binarizer.FixedThreshold,  # a camera cannot read black on dark grey
        try_invert=False,  # some phones cannot read light on dark
    )
    assert len(codes) == 1
    return codes[0].text


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_qr_code_on_the_screen_joins_the_class(visit_room, scheme):
    dashboard = visit_room(f"{ROOM}/teach", color_scheme=scheme)
    dashboard.fill("[name=title]", "Statistics 201")
    dashboard.keyboard.press("Enter")
    expect(dashboard.locator("[data-join-code]")).to_be_visible()
    projector = dashboard.context.new_page()
    projector.set_viewport_size(WALL)
    projector.goto(f"{dashboard.url}/projector")

    for number, (screen, name) in enumerate([(dashboard, "Sam"), (projector, "Zoë")], 1):
        address = scanned(screen)
        assert address.startswith(f"{ROOM}/")
        phone = visit_room(address, viewport=PHONE)
        phone.fill("[name=name]", name)
        phone.keyboard.press("Enter")
        phone.wait_for_url(f"{ROOM}/class/**")
        expect(dashboard.locator(f"#student-{number}")).to_contain_text(name)


def test_copy_link_copies_and_keeps_the_focus(visit_room):
    page = visit_room(f"{ROOM}/labs/shift", viewport=PHONE)
    assert page.evaluate("isSecureContext") is False
    link = page.get_by_role("link", name="Copy link")
    address = link.evaluate("e => e.href")
    link.press("Enter")
    expect(page.locator("#announcer")).to_have_text("Link copied.")
    expect(link).to_be_focused()
    page.goto(f"{ROOM}/estimate/paste")
    page.locator("[name=matrix]").press("ControlOrMeta+v")
    expect(page.locator("[name=matrix]")).to_have_value(address)


def test_a_link_that_the_browser_refuses_to_copy_is_shown_instead(visit_room):
    page = visit_room(f"{ROOM}/")
    page.evaluate("document.execCommand = () => false")
    page.on("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as shown:
        page.get_by_role("link", name="Copy link").click()
    assert shown.value.default_value == f"{ROOM}/?a=3/4&b=1/4&r=3/8&candidate=1/2"
    expect(page.locator("#share")).to_have_attribute("data-copy", "")
    expect(page.locator("#announcer")).not_to_contain_text("copied")
