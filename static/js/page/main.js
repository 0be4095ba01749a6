// What every page does: printing, copying, saving, secret links, live parts and edits that were left unsent.
import "../save/main.js";
import "./composing.js";
import "./copying.js";
import "./language.js";
import "./leftovers.js";
import "./live.js";

document.documentElement.classList.add("scripted");

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
});

// The reply to a click may change what is under the pointer, so the second half of a double click is dropped.
// A control with `data-repeats` takes it, after as many milliseconds as that gives.
let lastClick = 0;
document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button, summary");
  if (event.detail > 1 && control && event.timeStamp - lastClick < (control.dataset.repeats ?? Infinity)) event.preventDefault();
  else lastClick = event.timeStamp;
}, { capture: true });

// A secret comes after a link's #, so that it is sent to no server. It is posted by a form instead.
function submitSecretFromLink() {
  const field = document.querySelector("[data-from-link]");
  if (!field || !location.hash) return;
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  field.form.submit();
}

submitSecretFromLink();
addEventListener("hashchange", submitSecretFromLink);
