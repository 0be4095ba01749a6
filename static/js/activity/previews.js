// While a handle moves, ask the server how the picture would look. The element in #previews tells htmx how.
// To wait for each reply before asking again would leave the picture two round trips behind.
import htmx from "../../vendor/htmx.esm.min.js";
import { findAll, form, hideVerdicts, page } from "./form.js";

const GAP_MS = 50; // between previews that are on their way together
const MOST_AT_ONCE = 4;

const previews = document.getElementById("previews");
let drag = 0;
let earlierEdits;
let wanted = ""; // the handle's stop, until it is asked for
let [asked, answered] = [0, 0]; // the numbers of the latest previews. An older one's reply is dropped.
let awaited = 0;
let gap = null;
let isServerBusy = false; // more previews would then only wait in its queue

// Until the previews end, no other reply may change the page under the handle.
export function startPreviews() {
  form.classList.add("previewing");
  earlierEdits = null;
}

export async function preview(edit) {
  const askedDuring = drag;
  hideVerdicts();
  // A preview starts from the stored work, so earlier edits must have arrived.
  await (earlierEdits ??= page.settled());
  if (askedDuring !== drag) return;
  wanted = edit;
  askWhenDue();
}

export function endPreviews() {
  form.classList.remove("previewing");
  [drag, wanted, answered] = [drag + 1, "", asked];
}

async function askWhenDue() {
  if (!wanted || (awaited && (gap || isServerBusy || awaited === MOST_AT_ONCE))) return;
  const values = { ...page.values(), preview: wanted };
  [wanted, asked, awaited] = ["", asked + 1, awaited + 1];
  clearTimeout(gap);
  gap = setTimeout(endGap, GAP_MS);
  // htmx runs one request at a time for each element.
  const source = previews.appendChild(previews.firstElementChild.cloneNode());
  await htmx.ajax("POST", `${page.address}?preview`, { source, values, number: asked });
  source.remove();
  awaited -= 1;
  askWhenDue();
}

function endGap() {
  gap = null;
  askWhenDue();
}

previews.addEventListener("htmx:after:request", (event) => {
  const { number, response } = event.detail.ctx;
  isServerBusy = response.headers.has("Preview-Queued");
  if (number <= answered || response.status !== 200) event.preventDefault();
});

previews.addEventListener("htmx:before:swap", ({ detail: { tasks } }) => {
  for (const { type, fragment } of tasks) if (type === "oob") fragment.firstElementChild.classList.add("previewed");
});

previews.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.number <= answered) return;
  answered = ctx.number;
  if (ctx.status !== "swapped") for (const part of findAll("[data-preview]")) part.classList.add("unconfirmed");
});
