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

// The reply to a click may change what its button does, so the second half of a double click is dropped.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button:not([data-repeats])")) event.preventDefault();
});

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
