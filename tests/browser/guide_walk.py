"""The way through the guide, one beat at a time."""

from playwright.sync_api import expect

from app.digests import digest
from app.learn.guide import UNSEEN, guide_page
from tests.browser.driving import (
    by_keyboard,
    by_touch,
    judged,
    tab_to,
    touch,
)


def moves(place, *numbers):
    return [f"marker-{number}={place}" for number in numbers]


def keywords(kind, t, posterior):
    """The three questions, each answered wrongly first."""
    return [
        ["class=unique", f"class={kind}"],
        ["t=1/2", f"t={t}"],
        ["posterior=1/2", f"posterior={posterior}"],
    ]


# What a student does on each beat of each page. The wrong answers have the longest feedback.
WALK = {
    "guide": [["guess=12"], moves("N", 1)],
    "guide/1": [
        moves("N", 3, 4),
        ["t=2", "t=1/2", "t=2 of 8"],
        [*moves("S", 3), "class=incompatible", "class=unique", *moves("N", 3)],
        ["posterior=3/4", "posterior=6 of 12"],
        ["forecast=yes", "forecast=no"],
        [],
        [],
    ],
    "guide/2": [
        ["prediction=fall"],
        ["preset=reversed"],
        moves("S", 3, 4, 5, 6),
        ["t=1/4", "t=75%"],
        ["class=incompatible", "class=unique"],
        ["posterior=1/4", "posterior=0.5"],
        [],
    ],
    "guide/3": [
        [*moves("N", 4), "keep"],
        [*moves("N", 1, 2, 3), "keep", *moves("S", *range(1, 9)), "keep"],
        *keywords("not identified", "not identified", "not identified"),
        [],
    ],
    "guide/4": [
        ["r=3/8"],
        moves("N", 1),
        *keywords("incompatible", "incompatible", "incompatible"),
        [],
    ],
    "guide/5": [moves("S", 8), *keywords("not identified", "not identified", "undefined"), []],
    "guide/wrap-up": [
        ["separated=1/8", "separated=1/4"],
        ["weak=1/2"],
        ["interval=yes", "interval=no"],
        ["invariance=yes", "invariance=no"],
        [],
    ],
    UNSEEN: [],
    "guide/conclusion": [
        [f"{part}=My words."] for part in ("source", "marginal", "mixture", "assumption")
    ],
}


def own_problem(page):
    learner = digest(page.locator("#activity").get_attribute("data-visitor"))[:24]
    story = guide_page(UNSEEN, learner).story
    t, posterior = story.answers
    return [
        *([] if story.has_tickets else [[]]),  # the beat that explains the new picture
        [f"candidate={t}"],
        ["class=unique", "check=class"],
        [f"t={1 - t}", "check=t", f"t={t}", "check=t"],
        [f"posterior={t}", "check=posterior", f"posterior={posterior}", "check=posterior"],
        [],
    ]


def is_in_view_together(page):
    """The picture, the prompt, what answers it, and the feedback.

    Only on a generated problem may the page scroll its navigation away to make room.
    """
    parts = "[data-picture], #title, #prompt, .asking:visible, textarea:visible, #action, #audit"
    assert page.evaluate("scrollY") == 0 or UNSEEN in page.url or "/practice/" in page.url
    outside = """parts => parts.filter(part => {
      const {top, bottom} = part.getBoundingClientRect();
      return !part.checkVisibility() || top < 0 || bottom > innerHeight;
    }).map(part => part.innerText)"""
    assert page.locator(parts).evaluate_all(outside) == [], page.url


def go_on(page, work):
    onward, before = page.locator("#continue"), page.locator("#title").inner_text()
    if work is by_keyboard:
        tab_to(page, onward)
        page.keyboard.press("Enter")
    else:
        touch(onward) if work is by_touch else onward.click()
    expect(page.locator("#title")).not_to_have_text(before)
    page.wait_for_load_state()
    judged(page)
