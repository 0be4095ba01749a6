// What a student has typed on a ballot is kept when the instructor moves on. It is never sent for them.
import { recall, remember } from "../page/tab_storage.js";

const banner = document.getElementById("unsent-vote");
const key = `unsent vote ${banner?.dataset.owner}`;
const words = (text) => text.trim().split(/\s+/).join(" ");
let unsent = null; // the question, the text, and whether it was only typed or also sent

// It is kept for this tab alone, so that the next person at the computer does not find it.
function keep(value) {
  unsent = value;
  remember(key, value);
}

// The text goes back into its field while that is open, and is otherwise shown in the banner.
function show() {
  const ballot = document.getElementById("ballot");
  const isAsked = Boolean(unsent) && ballot?.dataset.question === unsent.question;
  if (isAsked && ballot.dataset.counted === words(unsent.text)) keep(null);
  const field = isAsked && ballot.querySelector("[name=answer]");
  if (unsent && field && field.value !== unsent.text) field.value = unsent.text;
  banner.hidden = !unsent || Boolean(field);
  banner.querySelector("bdi").textContent = unsent?.text ?? "";
  for (const reason of banner.querySelectorAll("[data-if]")) reason.hidden = reason.dataset.if !== unsent?.state;
}

if (banner) {
  unsent = recall(key);
  show();
  document.addEventListener("htmx:finally:request", show);
  document.addEventListener("input", ({ target }) => {
    const question = target.closest("#ballot")?.dataset.question;
    if (question) keep(target.value.trim() ? { question, text: target.value, state: "typed" } : null);
  });
  document.addEventListener("submit", ({ target }) => {
    if (unsent && banner.hidden && target.querySelector("#ballot")) keep({ ...unsent, state: "sent" });
  }, { capture: true });
  // A word or an earlier vote that is pressed takes the place of what was typed.
  document.addEventListener("click", ({ target }) => {
    const isReplaced = target.closest("#ballot [name=choice]") && banner.hidden;
    if (!isReplaced && !target.closest("#unsent-vote button")) return;
    keep(null);
    show();
  });
}
