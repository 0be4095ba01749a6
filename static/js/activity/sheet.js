// Put the server's sheet on the page, and keep track of what the page has changed in it since.
import htmx from "../../vendor/htmx.esm.min.js";
import { canShow, forgetRegionsAround, shownVersions } from "../page/regions.js";
import { findAll, form, TEXT_INPUTS } from "./form.js";

// A region's own attributes are always sent, so only a change inside it counts.
function noteChanges(records) {
  for (const { type, target } of records) forgetRegionsAround(type === "attributes" ? target.parentElement : target);
}

const observer = new MutationObserver(noteChanges);
const observe = () => observer.observe(form, { subtree: true, childList: true, attributes: true, characterData: true });
observe();

export function shownRegions() {
  noteChanges(observer.takeRecords());
  return shownVersions(form);
}

export function fitsThePage(text) {
  noteChanges(observer.takeRecords());
  return canShow(text, form);
}

// A drawing has many elements and no state, so it is quicker to replace than to morph.
form.addEventListener("htmx:before:swap", ({ detail: { tasks } }) => {
  for (const drawing of tasks[0].fragment.querySelectorAll("[data-preview]")) {
    const old = document.getElementById(drawing.id);
    if (!old || old.querySelector("button, :focus")) continue;
    const placeholder = drawing.cloneNode();
    placeholder.toggleAttribute("data-unchanged");
    drawing.replaceWith(placeholder);
    old.replaceWith(drawing);
  }
});

// Text that is not saved must not be touched, or the caret would jump and Undo would be lost.
export async function morph(text, unsavedFields) {
  const isUnsaved = ({ name }) => unsavedFields.includes(name);
  observer.disconnect();
  for (const control of findAll(TEXT_INPUTS)) control.toggleAttribute("hx-morph-skip", isUnsaved(control));
  await htmx.swap({ text, target: form, sourceElement: form, swap: "innerMorph" });
  findAll("[hx-morph-skip]").forEach(forgetRegionsAround);
  observe();
}
