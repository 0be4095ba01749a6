// What was pasted, answered and corrected in the grid outlasts a new reading, a reload and Back.
import { recall, remember } from "../page/tab_storage.js";

const KEY = "classifier typing";
const kept = { pastes: {}, answers: {}, corrections: {} };

const cells = () => [...document.querySelectorAll("#reading :is(.counts, .left-out) input")];

// A correction is for one cell as it was read. It is not carried to another matrix or list.
function keyOf(cell) {
  const sameKind = cells().filter((each) => each.name === "name" || each.name === cell.name);
  return JSON.stringify([cell.id, ...sameKind.map((each) => each.defaultValue)]);
}

export function restoreCorrections() {
  for (const cell of Object.keys(kept.corrections).length ? cells() : []) {
    const text = kept.corrections[keyOf(cell)];
    if (text === undefined) continue;
    cell.value = text;
    cell.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

// The server uses an answer only if it comes to the same question again.
export function addAnswers(body) {
  for (const [name, value] of Object.entries(kept.answers)) body.set(name, value);
}

export function keepTyping(form, wasCarried) {
  const boxes = [...form.querySelectorAll("textarea")];
  // A link that brings a paste of its own, such as the example, starts afresh.
  if (wasCarried || !location.search) Object.assign(kept, recall(KEY));
  document.addEventListener("language:change", () => remember(KEY, kept));
  for (const box of boxes) box.value = kept.pastes[box.name] ?? box.value;

  document.addEventListener("input", ({ target }) => {
    if (boxes.includes(target)) kept.pastes[target.name] = target.value;
    if (target.closest("#questions")) kept.answers[target.name] = target.value;
    if (["matrix", "labelled"].includes(target.name)) kept.corrections = {};
    if (cells().includes(target)) {
      kept.corrections[keyOf(target)] = target.value;
      target.classList.toggle("corrected", target.value !== target.defaultValue);
    }
    if (!location.search) remember(KEY, kept);
  });
}
