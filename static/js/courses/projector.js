// The projector: a presenter's clicker presses its buttons, and its text shrinks until it fits the wall.
import { say } from "../page/texts.js";

const BUTTON_FOR_KEY = {
  PageDown: "next", ArrowRight: "next", PageUp: "back", ArrowLeft: "back",
  b: "set-paused", B: "set-paused", ".": "set-paused", // what a clicker's "blank screen" button sends
};
const SMALLEST_SCALE = 0.5;
const SCALE_STEP = 0.05;

let turned = { question: null, screen: 0 };

document.addEventListener("keydown", (event) => {
  const id = BUTTON_FOR_KEY[event.key];
  if (!id || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  const turn = document.getElementById(`${id}-texts`);
  if (!event.repeat) (turn && !turn.disabled ? turn : document.getElementById(id))?.click();
});

document.addEventListener("submit", ({ submitter }) => submitter?.closest("[popover]")?.hidePopover(), true);

// Short texts flow into columns, and those that do not fit are further screens to the side.
function showTexts(step = 0) {
  const texts = document.querySelector(".wall-texts");
  const question = texts && document.querySelector("#panel h1").textContent;
  if (question !== turned.question) turned = { question, screen: 0 };
  if (!texts) return;
  const buttons = document.getElementById("texts-screens");
  buttons.hidden = false; // they take room, so they must be there for the measuring
  const width = texts.getBoundingClientRect().width;
  const screens = Math.ceil(texts.scrollWidth / width - 0.05);
  const shown = (turned.screen = Math.min(turned.screen + step, screens - 1));
  texts.scrollLeft = shown * width;
  buttons.hidden = screens === 1;
  document.getElementById("back-texts").disabled = shown === 0;
  document.getElementById("next-texts").disabled = shown === screens - 1;
  const place = document.getElementById("texts-place");
  const words = say("screen", { number: shown + 1, total: screens });
  if (place.textContent !== words) place.textContent = words; // a change calls `fit` again
}

document.addEventListener("click", ({ target }) => target.dataset.turn && showTexts(Number(target.dataset.turn)));

function overflows() {
  return [...document.querySelectorAll("#wall > *")].some((part) => part.scrollHeight > part.clientHeight + 1);
}

// The scale is set on the body, because a morph would take a style off the wall itself.
function fit() {
  for (let scale = 1; scale >= SMALLEST_SCALE; scale -= SCALE_STEP) {
    document.body.style.setProperty("--fit", scale);
    if (!overflows()) break;
  }
  showTexts();
}

new MutationObserver(fit).observe(document.getElementById("live"), {
  subtree: true, childList: true, characterData: true,
});
addEventListener("resize", fit);
document.fonts.ready.then(fit);
fit();
