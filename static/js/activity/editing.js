// Make an edit, and deal with whatever the server answers.
import { noteStamp } from "../page/live.js";
import { announceNews, rememberSections, scrollToNews } from "./feedback.js";
import {
  controlsFor,
  findAll,
  form,
  hideVerdicts,
  parseHtml,
  sheet,
  showServerValues,
  showValue,
  TEXT_INPUTS,
} from "./form.js";
import { onDraftChoice, showNotice } from "./notice.js";
import { Outbox, requestSource } from "./outbox.js";

const NEVER_RETRIED = [400, 413];
const NO_COOKIE = 403;
const FIT_POLL_MS = 700;
const LONGEST_WAIT_MS = 1500;
const WAIT_STEP_MS = 25;

export const outbox = new Outbox(onReply, onFailure);
const otherTabs = new BroadcastChannel(form.getAttribute("action"));
let noticeUntilNextEdit = "";

export function edit(field, value, options) {
  noticeUntilNextEdit = "";
  showValue(field, value);
  hideVerdicts();
  document.getElementById("undo")?.removeAttribute("aria-disabled");
  outbox.add(field, value, options);
}

export function showUnsentEdits() {
  const unsent = [...outbox.drafts, ...outbox.edits];
  for (const { field, value } of unsent) showValue(field, value);
  if (unsent.length) hideVerdicts();
}

export function updateNotice() {
  const [draft] = outbox.drafts;
  if (draft) showNotice(`Not saved. ${draft.reason}`, { canKeep: draft.conflict, canDiscard: true });
  else showNotice(noticeUntilNextEdit);
}

export const isFitting = () => Boolean(form.querySelector("[data-busy]"));

// Resolves once every edit has been answered, or after a moment if the server is slow.
export async function waitForOutbox() {
  outbox.flush();
  for (let waited = 0; waited < LONGEST_WAIT_MS; waited += WAIT_STEP_MS) {
    if (!outbox.edits.length && !outbox.sending) return;
    await new Promise((resolve) => setTimeout(resolve, WAIT_STEP_MS));
  }
}

// Returns whether to show the new sheet, which is only when it has judged everything on screen.
function onReply(edits, newSheet) {
  for (const { dataset } of newSheet.querySelectorAll("[data-refused]")) {
    const refused = edits.find((each) => each.sequence === Number(dataset.refused));
    onRefusal(Object.assign(refused, { reason: dataset.reason, conflict: "conflict" in dataset }));
  }
  noteStamp(newSheet.dataset.pacing);
  outbox.remove(edits);
  if (edits.length) otherTabs.postMessage("changed");
  updateNotice();
  if (outbox.edits.length) return false;
  rememberSections();
  return true;
}

function onRefusal(refused) {
  const holdsText = controlsFor(refused.field).length > 0;
  if (refused.conflict || holdsText) outbox.keepAsDrafts([refused]);
  else noticeUntilNextEdit = refused.reason;
}

async function onFailure(status, message, edits) {
  const cause = message || "The server cannot be reached.";
  if (NEVER_RETRIED.includes(status)) {
    const reason = message || `The server refused it, with status ${status}.`;
    outbox.keepAsDrafts(edits.map((each) => Object.assign(each, { reason })));
    updateNotice();
  } else if (status === NO_COOKIE && !("inClass" in form.dataset) && (await resendUnderNewCookie())) {
    updateNotice();
  } else if (outbox.edits.length) {
    showNotice(`${cause} Your changes are kept here, and will be sent when possible.`);
  } else {
    showNotice(cause);
  }
}

// The cookie is gone, and with it the stored work. Returns whether a new cookie could be had.
async function resendUnderNewCookie() {
  const html = await fetch(form.getAttribute("action")).then(
    (reply) => reply.text(),
    () => "",
  );
  const newForm = parseHtml(html).getElementById("activity");
  if (!newForm || newForm.dataset.token === form.dataset.token) return false;

  const onScreen = [
    ...findAll(`${TEXT_INPUTS}, input:checked, select`).map(({ name, value }) => [name, value]),
    ...findAll("[data-marker]:not([data-place=split])").map(({ id, dataset }) => [id, dataset.place]),
  ];
  const unsentPresses = outbox.edits.filter(({ field }) => !controlsFor(field).length);
  outbox.remove(outbox.edits);
  outbox.typing = null;
  Object.assign(form.dataset, { token: newForm.dataset.token, owner: newForm.dataset.owner });
  sheet().dataset.revision = newForm.querySelector("#sheet").dataset.revision;
  for (const [field, value] of onScreen) outbox.add(field, value);
  for (const { field, value } of unsentPresses) outbox.add(field, value);
  noticeUntilNextEdit = "Your cookie had expired. This page's work is saved under a new one.";
  return true;
}

function afterNewSheet() {
  showServerValues();
  showUnsentEdits();
  document.querySelector(`.page-links [data-page="${sheet().dataset.credited}"]`)?.classList.add("credited");
  scrollToNews();
  announceNews();
  if (isFitting()) setTimeout(() => outbox.refresh(), FIT_POLL_MS);
}

requestSource.addEventListener("htmx:after:swap", afterNewSheet);
otherTabs.addEventListener("message", () => outbox.refresh());

onDraftChoice({
  keep() {
    const { field, value } = outbox.drafts.shift();
    edit(field, value);
  },
  discard() {
    outbox.drafts.shift();
    outbox.save();
    outbox.refresh();
  },
});
