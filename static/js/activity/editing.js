// Make an edit, and deal with whatever the server answers.
import htmx from "../../vendor/htmx.esm.min.js";
import { GONE, NO_COOKIE, restoreVisitor } from "../page/delivery.js";
import { shareTheWork } from "../page/leftovers.js";
import { noteStamp } from "../page/live.js";
import { forget, isForPage, unsentEdits } from "../page/unsent.js";
import { announceNews, rememberSections, scrollToNews } from "./feedback.js";
import { form, hideVerdicts, protectFromMorph, sheet, showServerValues, showValue, valueOf } from "./form.js";
import { onNoticeChoice, showNotice } from "./notice.js";
import { Outbox } from "./outbox.js";

const FIT_POLL_MS = 700;
const WAIT_STEP_MS = 25;
const KEPT = "Your changes are kept in this browser, and will be sent when possible.";

export const outbox = new Outbox({ onReply, onFailure, onSlow });
const otherTabs = new BroadcastChannel(outbox.page.address);
// What the student has typed or arrowed to, and has not yet committed.
let uncommitted = null;
let noticeUntilNextEdit = "";
let pacingNotice = "";

export function edit(field, value, { committed = true } = {}) {
  if (uncommitted?.field !== field || !controlHolds(field, value)) commit();
  uncommitted = committed ? null : { field, value };
  noticeUntilNextEdit = "";
  showValue(field, value);
  hideVerdicts();
  document.getElementById("undo")?.removeAttribute("aria-disabled");
  outbox.add(field, value, { committed });
  outbox.send();
}

const controlHolds = (field, value) => valueOf(field) === value;

// Say that the student means the answer that they have been typing. The caller sends it.
export function commit() {
  if (uncommitted && controlHolds(uncommitted.field, uncommitted.value)) outbox.add(uncommitted.field, uncommitted.value);
  uncommitted = null;
}

export function showUnsentEdits() {
  const { unsent } = outbox;
  for (const { field, value } of unsent) showValue(field, value);
  if (unsent.length) hideVerdicts();
}

// This page's comes first, and then one that this student made on another page.
const firstRefused = () => outbox.refused[0] ?? unsentEdits().find((each) => each.refusal && each.owner === outbox.page.owner);

export function updateNotice() {
  const refused = firstRefused();
  if (!refused) {
    showNotice(noticeUntilNextEdit || pacingNotice);
  } else if (isForPage(outbox.page)(refused)) {
    showNotice(`Not saved. ${refused.refusal.reason}`, { canKeep: refused.refusal.conflict, canDiscard: true });
  } else {
    const text = `A change on the page “${refused.pageName}” is not saved. ${refused.refusal.reason}`;
    showNotice(text, { address: refused.address, canDiscard: true });
  }
}

export const isFitting = () => Boolean(form.querySelector("[data-busy]"));

// Resolves to whether the page shows the result of every edit. It gives up if a request fails.
export async function waitForOutbox(longestMs = Infinity) {
  outbox.flush();
  for (let waited = 0; waited < longestMs; waited += WAIT_STEP_MS) {
    if (outbox.isSettled) return !form.classList.contains("stale");
    if (outbox.failing && !outbox.sending) return false;
    await new Promise((resolve) => setTimeout(resolve, WAIT_STEP_MS));
  }
  return false;
}

async function onReply({ text, receipt, refused, sent }, isCurrent) {
  for (const { field, refusal, isInControl } of refused) {
    if (!isInControl && !refusal.conflict) noticeUntilNextEdit = refusal.reason;
    // To commit it would overwrite the other tab's work before the student has chosen to.
    if (refusal.conflict && uncommitted?.field === field) uncommitted = null;
  }
  if (sent) otherTabs.postMessage("changed");
  pacingNotice = receipt?.dataset.notice ?? "";
  updateNotice();
  const newSheet = receipt?.closest("#sheet");
  noteStamp(newSheet?.dataset.pacing);
  if (newSheet && isCurrent) await showSheet(text);
}

async function showSheet(text) {
  const unsaved = outbox.unsent.map((each) => each.field);
  rememberSections();
  protectFromMorph(unsaved);
  await htmx.swap({ text, target: form, sourceElement: form, swap: "innerMorph" });
  showServerValues(outbox.unsent.map((each) => each.field));
  showUnsentEdits();
  document.querySelector(`.page-links [data-page="${sheet().dataset.credited}"]`)?.classList.add("credited");
  scrollToNews();
  announceNews();
  if (isFitting()) setTimeout(() => outbox.refresh(), FIT_POLL_MS);
}

function onSlow() {
  if (outbox.waiting.length) showNotice(`The server is slow to answer. ${KEPT}`);
}

// Returns whether the cause has been mended, so that the edits can be sent again at once.
async function onFailure({ status, message }) {
  const hasEdits = outbox.waiting.length > 0;
  if (status === NO_COOKIE && hasEdits && (await restoreCookie())) return true;
  const cause = message || "The server cannot be reached.";
  if (status === GONE) showNotice(`${cause} Nothing more can be saved on this page.`);
  else showNotice(hasEdits ? `${cause} ${KEPT}` : cause);
  return false;
}

let cookieRestoredAt = -Infinity;
const RESTORE_AGAIN_AFTER_MS = 2000;

// Outside a class, the page can give a browser that has lost its cookie its own work back.
async function restoreCookie() {
  if (!form.dataset.visitor || performance.now() - cookieRestoredAt < RESTORE_AGAIN_AFTER_MS) return false;
  const owner = await restoreVisitor(form.dataset.visitor);
  if (!owner) return false;
  cookieRestoredAt = performance.now();
  if (owner === outbox.page.owner) {
    noticeUntilNextEdit = "Your cookie had been lost. It is restored, and so is all your work.";
  } else {
    outbox.handOver(owner);
    noticeUntilNextEdit = "Your cookie was lost, and this browser has begun new work since. This page now shows that work, with your latest changes.";
  }
  return true;
}

otherTabs.addEventListener("message", () => outbox.refresh());
shareTheWork({ isSentByThisPage: isForPage(outbox.page), onDelivery: () => outbox.failing || updateNotice() });

onNoticeChoice({
  keep() {
    const { field, value } = firstRefused();
    edit(field, value);
  },
  discard() {
    forget([firstRefused()].filter(Boolean));
    outbox.refresh();
  },
});
