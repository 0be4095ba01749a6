// The projector: a presenter's clicker presses its buttons, and its text shrinks until it fits the wall.
const BUTTON_FOR_KEY = {
  PageDown: "next", ArrowRight: "next", PageUp: "back", ArrowLeft: "back",
  b: "set-paused", B: "set-paused", ".": "set-paused", // what a clicker's "blank screen" button sends
};
const SMALLEST_SCALE = 0.5;
const SCALE_STEP = 0.05;

document.addEventListener("keydown", (event) => {
  const id = BUTTON_FOR_KEY[event.key];
  if (!id || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat) document.getElementById(id).click();
});

document.addEventListener("submit", ({ submitter }) => submitter?.closest("[popover]")?.hidePopover(), true);

function overflows() {
  return [...document.querySelectorAll("#wall > *")].some((part) => part.scrollHeight > part.clientHeight + 1);
}

// The scale is set on the body, because a morph would take a style off the wall itself.
function fit() {
  for (let scale = 1; scale >= SMALLEST_SCALE; scale -= SCALE_STEP) {
    document.body.style.setProperty("--fit", scale);
    if (!overflows()) return;
  }
}

new MutationObserver(fit).observe(document.getElementById("live"), {
  subtree: true, childList: true, characterData: true,
});
addEventListener("resize", fit);
document.fonts.ready.then(fit);
fit();
