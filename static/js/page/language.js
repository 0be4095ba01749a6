// Another language needs a new page, so what was typed into a form is carried over to that page.
import { recall, remember } from "./tab_storage.js";
import { say } from "./texts.js";

const KEY = "typed";
const NEW_ON_EACH_PAGE = /^(csrf_token|form_id|key_id)$/;
const typedIn = new Set(); // forms

// `opened_with` goes with the entries, so that a colleague's change is still noticed on saving.
const isHidden = ({ name, type }) => type === "hidden" && name !== "opened_with";
const isTick = ({ type }) => /checkbox|radio/.test(type);
const valueName = (field) => (isTick(field) ? "checked" : "value");
const fieldsOf = (form) => [...form.elements].filter(({ name }) => name && !NEW_ON_EACH_PAGE.test(name));
const isConfirmation = ({ type, required }) => type === "checkbox" && required;
const isEntry = (field) => !isHidden(field) && !isConfirmation(field) && !/password|file|submit/.test(field.type);
const entriesOf = (form) => fieldsOf(form).filter(isEntry);
const postsHere = (form) => new URL(form.getAttribute("action") ?? "", location).pathname === location.pathname;

// Text must not land in a form that is now about another student, question or row.
function identity(form) {
  const fields = fieldsOf(form).map((it) => [it.name, (isHidden(it) || isTick(it)) && it.value]);
  return JSON.stringify([form.getAttribute("action"), fields]);
}

// The server holds an activity's entries. The entries of a form that it refused are in this page alone.
function keep(wasPosted) {
  const kept = [];
  for (const form of document.forms) {
    const wasRefused = wasPosted && postsHere(form);
    if (form.id === "activity" || !(wasRefused || typedIn.has(form))) continue;
    kept.push([identity(form), { wasRefused, values: entriesOf(form).map((it) => it[valueName(it)]) }]);
  }
  remember(KEY, kept);
}

function restore(kept) {
  const notice = Object.assign(document.createElement("p"), { className: "banner", role: "status" });
  notice.textContent = say("still-in-form");
  for (const form of document.forms) {
    const fields = entriesOf(form);
    const { values = [], wasRefused } = kept.get(identity(form)) ?? {};
    for (const [index, value] of values.entries()) {
      const field = fields[index];
      if (field[valueName(field)] === value) continue;
      field[valueName(field)] = value;
      field.closest("details")?.setAttribute("open", "");
      field.dispatchEvent(new Event("input", { bubbles: true }));
      // The new page lacks the refusal, so the entries would look saved.
      if (wasRefused) document.getElementById("main").prepend(notice);
    }
  }
}

document.addEventListener("input", ({ target }) => typedIn.add(target.form));

// The new page takes this one's place, because Back would show the same form without its entries.
document.addEventListener("click", async (event) => {
  const link = event.target.closest(".languages a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // A script that has more to carry over adds a promise, which says whether the page may be left.
  const mayLeave = [];
  document.dispatchEvent(new CustomEvent("language:change", { detail: mayLeave }));
  if (!(await Promise.all(mayLeave)).every(Boolean)) return;
  keep(link.closest("[data-posted]"));
  location.replace(link.href);
});

const kept = new Map(recall(KEY));
remember(KEY, null);

// A cookie now holds the language. If the address kept it too, Back would undo a later choice.
const address = new URL(location);
if (address.searchParams.has("lang")) {
  address.searchParams.delete("lang");
  history.replaceState(null, "", address);
  addEventListener("DOMContentLoaded", () => restore(kept));
}
