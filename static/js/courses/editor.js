// An editor warns before its text is lost, and says so when its preview could not be updated.
const form = document.getElementById("editor");
const faults = document.getElementById("faults");
let isUnsaved = "unsaved" in form.dataset;

form.addEventListener("input", () => (isUnsaved = true));
form.addEventListener("submit", () => (isUnsaved = false));

addEventListener("beforeunload", (event) => {
  if (isUnsaved) event.preventDefault();
});

faults.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const wasReplaced = ctx.request.signal?.aborted;
  if (!wasReplaced) document.getElementById("preview-failed").hidden = ctx.response?.status === 200;
});

form.querySelector("[aria-invalid]")?.focus();
