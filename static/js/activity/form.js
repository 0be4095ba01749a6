// The activity's form: finding its controls, and changing what they show.
export const form = document.getElementById("activity");
export const TEXT_INPUTS = "input[type=text], textarea";

// What a picture needs of the page around it. An activity and an embedded picture each fill it in.
export const page = {
  address: "",
  commit() {}, // the answer that is being typed, if there is one
  press() {}, // make an edit that is written as `field=value`
  refresh() {},
  async settled() {}, // until earlier edits have arrived
  values() {}, // what a request must carry
};

export const findAll = (selector) => [...form.querySelectorAll(selector)];
export const controlsFor = (field) => findAll(`[name="${CSS.escape(field)}"]`);
export const sheet = () => document.getElementById("sheet");
export const isPreviewing = () => form.classList.contains("previewing");
export const valueOf = (field) =>
  controlsFor(field).find((control) => control.type !== "radio" || control.checked)?.value;

// Put a value on screen before the server has it. Markers listen for the event.
export function showValue(field, value) {
  for (const control of controlsFor(field)) {
    if (control.type === "radio") control.checked = control.value === value;
    else if (control.value !== value) control.value = value;
  }
  form.dispatchEvent(new CustomEvent("show", { detail: { field, value } }));
}

// No verdict may stand beside inputs that it has not judged.
export function hideVerdicts() {
  form.classList.add("stale");
  document.getElementById("audit")?.setAttribute("data-state", "stale");
  // Tickets that are highlighted for a mistake are part of its verdict.
  for (const { dataset } of findAll('[data-picture][data-lit-top]:not([data-lit-top=""])')) {
    dataset.litTop = "";
    dataset.litBottom = "";
  }
}

// Text that is not saved must not be touched, or the caret would jump and Undo would be lost.
export function protectFromMorph(fields) {
  for (const control of findAll(TEXT_INPUTS)) control.toggleAttribute("hx-morph-skip", fields.includes(control.name));
}

// Morphing leaves alone any control that the student has touched, but the verdicts are for the
// server's values.
export function showServerValues(exceptFields) {
  for (const control of findAll(TEXT_INPUTS).filter(({ name }) => !exceptFields.includes(name))) {
    if (control.value !== control.defaultValue) control.value = control.defaultValue;
  }
  for (const radio of findAll("input[type=radio]")) radio.checked = radio.defaultChecked;
  for (const option of findAll("option")) option.selected = option.defaultSelected;
  form.classList.remove("stale");
}

// The controls that do not hold what the server sent.
export function changedControls() {
  const wasTyped = (control) => control.value !== control.defaultValue.replaceAll("\r", "");
  const wasChosen = (radio) => !radio.defaultChecked;
  return [...findAll(TEXT_INPUTS).filter(wasTyped), ...findAll("input:checked").filter(wasChosen)];
}
