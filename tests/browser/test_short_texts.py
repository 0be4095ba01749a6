"""However many short texts there are, the room can read each of them."""

from playwright.sync_api import expect

from tests.authored import TEXT
from tests.browser.driving import WALL, meets_the_standards
from tests.support import Remote, Teacher

IN_VIEW = """() => [...document.querySelectorAll("#results li")].filter(each => {
  const box = each.getBoundingClientRect();
  const room = document.getElementById("results").getBoundingClientRect();
  const isInside = box.left >= room.left - 1 && box.right <= room.right + 1
      && box.bottom <= Math.min(room.bottom + 1, innerHeight);
  return isInside && parseFloat(getComputedStyle(each).fontSize) >= 20;
}).map(each => each.textContent.trim())"""


def test_a_clicker_turns_through_every_short_text_before_it_goes_on(visit, server):
    teacher = Teacher(Remote(server))
    teacher.do("/questions/new", **TEXT)
    texts = {f"{n}: {'why does the base rate matter? ' * (1 + n % 5)}".strip() for n in range(30)}
    texts |= {"A long answer. " * 33 + "End", "x" * 500}
    for number, text in enumerate(texts):
        teacher.admit(f"Student {number}").edit("/class/questions/1", f"answer={text}")
    teacher.set("vote=first questions/1 answer", "vote=discuss questions/1 answer")
    wall = visit("/teach/open", viewport=WALL)
    wall.fill("[name=key]", teacher.invite("assistant"))
    wall.keyboard.press("Enter")
    wall.wait_for_url(f"**{teacher.root}")
    wall.goto(f"{teacher.root}/projector")
    expect(wall.locator("#texts-place")).to_contain_text("Screen 1 of")
    seen = wall.evaluate(IN_VIEW)
    while wall.is_enabled("#next-texts"):
        wall.keyboard.press("PageDown")
        seen += wall.evaluate(IN_VIEW)
    assert set(seen) == texts
    place = wall.inner_text("#texts-place")
    teacher.set("paused=on")
    expect(wall.locator("#states")).to_contain_text("Paused")
    expect(wall.locator("#texts-place")).to_have_text(place)
    meets_the_standards(wall)
