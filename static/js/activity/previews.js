// While a handle moves, ask the server how the picture would look. The element #previews tells htmx how.
import htmx from "../../vendor/htmx.esm.min.js";
import { findAll, form, hideVerdicts, page } from "./form.js";

const source = document.getElementById("previews");
let drag = 0; // a request that belongs to an earlier drag is dropped
let earlierEdits;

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
  const values = { ...page.values(), preview: edit };
  htmx.ajax("POST", `${page.address}?preview`, { source, values, askedDuring });
}

export function endPreviews() {
  form.classList.remove("previewing");
  drag += 1;
}

for (const type of ["htmx:before:request", "htmx:after:request"]) {
  source.addEventListener(type, (event) => {
    const { askedDuring, response } = event.detail.ctx;
    if (askedDuring !== drag || (response && response.status !== 200)) event.preventDefault();
  });
}

source.addEventListener("htmx:before:swap", ({ detail: { tasks } }) => {
  for (const { type, fragment } of tasks) if (type === "oob") fragment.firstElementChild.classList.add("previewed");
});

source.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.askedDuring !== drag || ctx.response?.status === 200) return;
  for (const part of findAll("[data-preview]")) part.classList.add("unconfirmed");
});
