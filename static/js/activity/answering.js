// Turn typing, choosing and pressing into edits, and tell when the student means an answer.
import { commit, edit, outbox, press, resumeTyping } from "./editing.js";
import { form, hideVerdicts, TEXT_INPUTS } from "./form.js";

let isArrowing = false;
let pressed = null; // what the pointer is down on

const isRadio = (element) => element.matches("input[type=radio]");

form.addEventListener("keydown", ({ key, target }) => {
  isArrowing = key.startsWith("Arrow");
  // Space on the option that the arrows have reached changes nothing, so there is no input event.
  if (key === " " && isRadio(target) && target.checked) edit(target.name, target.value);
});
addEventListener("keyup", () => (isArrowing = false));

form.addEventListener("compositionstart", hideVerdicts);
form.addEventListener("input", ({ target }) => {
  if (!isRadio(target)) edit(target.name, target.value, { committed: !isArrowing && !target.matches(TEXT_INPUTS) });
});

// An arrow key clicks each option that it passes. The second half of a double click on Continue may
// land on the next beat's option, and is no answer.
form.addEventListener("click", (event) => {
  const { target, detail } = event;
  if (!isRadio(target)) return;
  if (detail > 1) event.preventDefault();
  else edit(target.name, target.value, { committed: !isArrowing });
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const focused = document.activeElement;
  if (event.submitter?.name === "edit") {
    const { value, dataset } = event.submitter;
    press(value);
    if (dataset.then) press(dataset.then);
    document.getElementById(dataset.hides)?.remove();
  } else if (focused.matches(`${TEXT_INPUTS}, input:checked`)) {
    edit(focused.name, focused.value); // Enter was pressed
    const check = focused.closest(".asking")?.querySelector("[data-on-enter]");
    if (check) press(check.value);
  } else if (event.submitter?.id === "check" && !outbox.waiting.length) {
    // The text may be from before a reload or an Undo, so that leaving its field committed nothing.
    const { name, value } = event.submitter.parentElement.querySelector(TEXT_INPUTS);
    edit(name, value);
  }
});

addEventListener("pointerdown", ({ target }) => ([pressed, isArrowing] = [target, false]), { capture: true });
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    pressed = null;
    setTimeout(() => outbox.send());
  });
}

// Whether the pointer is on another of the field's options, or on one of its keyword buttons.
function isPressingOn(field) {
  return pressed?.closest("label")?.control?.name === field || pressed?.closest("button")?.value.startsWith(`${field}=`);
}

form.addEventListener("focusin", ({ target }) => target.name && resumeTyping(target.name));

form.addEventListener("focusout", ({ target, relatedTarget }) => {
  if (relatedTarget?.name === target.name || isPressingOn(target.name)) return;
  // The field keeps the focus when the student turns to another window, such as a calculator.
  if (document.activeElement === target) return;
  commit();
  // Feedback could move the thing that is being pressed, so it waits for the pointer's release.
  if (!pressed) outbox.send();
});
