// The server reads a paste or two files again after each change. Until then, the old reading is hidden.
import htmx from "../../vendor/htmx.esm.min.js";
import { saveFile } from "../page/download.js";
import { errorMessage } from "../page/request.js";
import { announce, LANGUAGE_HEADER, say } from "../page/texts.js";
import { carryFiles, restoreFiles, wasCarried } from "./carrying.js";
import { addAnswers, keepTyping, restoreCorrections } from "./typing.js";

const TIMEOUT_MS = 10 * 60 * 1000; // a large file may be on a slow network

const element = (id) => document.getElementById(id);

// Why the data cannot be sent, if they cannot.
function obstacle(form) {
  const files = [...form.querySelectorAll("[type=file]")].flatMap((input) => [...input.files]);
  const limits = element("limits").dataset;
  if (files.reduce((bytes, file) => bytes + file.size, 0) > Number(limits.bytes)) {
    return say("file-too-large", limits);
  }
  const bytesOf = (box) => new Blob([box.value.replaceAll("\n", "\r\n")]).size;
  const isTooLong = [...form.querySelectorAll("textarea:enabled")].some((box) => bytesOf(box) > limits.pastedBytes);
  return isTooLong ? say("paste-too-long") : "";
}

// A file takes the place of its box, whose text comes back when the file is removed.
function showChosenFiles(form) {
  for (const side of form.querySelectorAll(".side")) {
    const [box, input, button] = side.querySelectorAll("textarea, [type=file], [data-removes]");
    box.hidden = box.disabled = input.files.length > 0;
    button.hidden = !input.files.length;
  }
}

function removeFile({ target }) {
  const input = target.dataset.removes && element(target.dataset.removes);
  if (!input) return;
  input.value = "";
  input.dispatchEvent(new Event("input", { bubbles: true }));
  input.focus();
}

// The server keeps nothing, so the data are sent again. An error then leaves the page as it is.
async function saveProbabilities(event) {
  const button = event.target.closest("#save-probabilities");
  if (!button) return;
  event.preventDefault();
  const status = element("saving");
  if (status.textContent === say("making-file")) return;
  status.textContent = say("making-file");
  const body = new FormData(button.form);
  body.set(button.name, button.value);
  try {
    const reply = await fetch(button.form.action, { method: "POST", body, headers: LANGUAGE_HEADER });
    if (!reply.headers.get("Content-Type").startsWith("text/csv")) throw new Error(reply.statusText);
    saveFile(await reply.blob(), "probabilities.csv");
    status.textContent = "";
  } catch {
    status.textContent = say("file-failed");
  }
}

function show(progress, { isOutdated = true, canRetry = false } = {}) {
  element("check").classList.toggle("is-outdated", isOutdated);
  element("progress").textContent = progress;
  element("retry").hidden = !canRetry;
}

function announceReading() {
  const news = document.querySelector("#source .note:not(:empty), .doubt.open :is(legend, label), #reading p");
  if (news) announce(news.textContent);
}

export function followReading(form) {
  let changes = 0;
  const changesWhenSent = new WeakMap();
  const isLatest = (ctx) => changesWhenSent.get(ctx) === changes;

  form.addEventListener("click", removeFile);
  document.addEventListener("click", saveProbabilities);
  form.addEventListener("input", ({ target }) => {
    changes += 1;
    if (target.type === "file") {
      for (const note of form.querySelectorAll(".note")) note.textContent = "";
      showChosenFiles(form);
    }
    show(obstacle(form) || say("reading"));
  });

  // This comes after the listener that gives every other request a short timeout.
  addEventListener("htmx:config:request", (event) => {
    if (obstacle(form)) event.preventDefault();
    event.detail.ctx.request.timeout = TIMEOUT_MS;
    addAnswers(event.detail.ctx.request.body);
    changesWhenSent.set(event.detail.ctx, changes);
    show(obstacle(form) || say("reading"));
  });

  form.addEventListener("htmx:before:swap", (event) => {
    if (!isLatest(event.detail.ctx)) event.preventDefault();
  });

  form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (!isLatest(ctx) || obstacle(form)) return;
    if (ctx.response?.status === 200) {
      restoreCorrections();
      show("", { isOutdated: false });
      announceReading();
      if (!document.activeElement.matches("textarea")) form.querySelector(".open")?.scrollIntoView({ block: "nearest" });
    } else {
      show(errorMessage(ctx) || say("no-reply"), { canRetry: true });
    }
  });

  document.addEventListener("language:change", ({ detail }) => detail.push(carryFiles(form)));

  // After Back, a reload or a change of language, the input is put back, but not its reading.
  keepTyping(form, wasCarried);
  addEventListener("pageshow", async ({ persisted }) => {
    await restoreFiles();
    const wasRestored = (input) => (input.files ? input.files.length : input.value !== input.defaultValue);
    showChosenFiles(form);
    htmx.process(form); // it may not have started yet
    if (!persisted && [...form.querySelectorAll("textarea, [type=file]")].some(wasRestored)) {
      htmx.trigger(form, "submit"); // Safari before 16 has no requestSubmit()
    }
  });
}
