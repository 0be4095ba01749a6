// While a handle moves, ask the server how the picture would look. One request is made at a time.
import { formFor } from "../page/delivery.js";
import { request } from "../page/request.js";
import { outbox, waitForOutbox } from "./editing.js";
import { findAll, form, hideVerdicts } from "./form.js";
import { shownRegions } from "./sheet.js";

const DROPPED = 204; // a busy server gives edits its time first

let wanted = null; // the latest edit that has not been asked about
let isAsking = false;
let drag = 0; // a reply that belongs to an earlier drag is dropped

function show(text) {
  for (const part of new DOMParser().parseFromString(text, "text/html").querySelectorAll("[data-preview]")) {
    part.classList.add("previewed");
    document.getElementById(part.id)?.replaceWith(part);
  }
}

// Until the previews end, no reply may change the page under the handle.
export function startPreviews() {
  form.classList.add("previewing");
}

export async function preview(edit) {
  wanted = edit;
  hideVerdicts();
  if (isAsking) return;
  isAsking = true;
  // A preview starts from the stored work, so earlier edits must have arrived.
  await waitForOutbox();
  while (wanted) {
    const [asked, askedDuring] = [wanted, drag];
    const body = formFor(outbox.page, [], { shown: shownRegions() });
    body.append("preview", asked);
    wanted = null;
    const { status, text } = await request(`${outbox.page.address}?preview`, body);
    if (askedDuring !== drag) continue;
    if (status === 200) show(text);
    else for (const part of findAll("[data-preview]")) part.classList.add("unconfirmed");
    if (status === DROPPED) wanted ??= asked;
  }
  isAsking = false;
}

export function endPreviews() {
  form.classList.remove("previewing");
  wanted = null;
  drag += 1;
}
