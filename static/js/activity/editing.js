// Make an edit, and deal with whatever the server answers.
import { composing } from "../page/composing.js";
import { cooperateWith } from "../page/leftovers.js";
import { isBeingMoved, moveTo, noteStamp } from "../page/live.js";
import { GONE, NO_COOKIE } from "../page/request.js";
import { say } from "../page/texts.js";
import { forget, isForPage, unsentEdits } from "../page/unsent.js";
import { restoreCookie } from "./cookie.js";
import { announceNews, rememberSections, scrollToNews } from "./feedback.js";
import {
  form, hideVerdicts, isPreviewing, protectFromMorph, sheet, showServerValues, showValue, valueOf,
} from "./form.js";
import { onNoticeChoice, showNotice, showRefusal } from "./notice.js";
import { Outbox } from "./outbox.js";

const FIT_POLL_MS = 700;
const WAIT_STEP_MS = 25;

export const outbox = new Outbox({ onSettled, onFinished, onFailure, onSlow });
const otherTabs = new BroadcastChannel(outbox.page.address);
// What the student has typed or arrowed to, and has not yet committed.
let uncommitted = null;
let noticeUntilNextEdit = "";
let receiptNotice = "";
// The sequence numbers of other pages' refused edits that this page no longer mentions.
const postponed = new Set();

export function edit(field, value, { committed = true } = {}) {
  if (uncommitted?.field !== field) commit();
  uncommitted = committed ? null : { field, value };
  noticeUntilNextEdit = "";
  document.querySelector(".until-next-edit")?.remove();
  showValue(field, value);
  hideVerdicts();
  document.getElementById("undo")?.removeAttribute("aria-disabled");
  outbox.add(field, value, { committed });
  queueMicrotask(() => outbox.send()); // so that the edits of one press share a round trip
}

// Make an edit that is written as `field=value`, or as a command.
export function press(text) {
  const [field, ...value] = text.split("=");
  edit(field, value.join("="));
}

// Say that the student means the answer that they have been typing. The caller sends it.
// A student whom the instructor moves on may be halfway through an answer.
export function commit() {
  if (isBeingMoved()) return;
  if (uncommitted && valueOf(uncommitted.field) === uncommitted.value) outbox.add(uncommitted.field, uncommitted.value);
  uncommitted = null;
}

// The student has come back to an answer that the instructor moved them away from.
export function resumeTyping(field) {
  if (field === sheet().dataset.uncommitted && !outbox.unsent.length) uncommitted ??= { field, value: valueOf(field) };
}

export function showUnsentEdits() {
  const { unsent } = outbox;
  for (const { field, value } of unsent) if (field !== composing?.name) showValue(field, value);
  if (unsent.length || form.contains(composing)) hideVerdicts();
}

export function updateNotice() {
  // One from this page, or else one that this student made on another page.
  const isElsewhere = (each) => each.owner === outbox.page.owner && each.address !== outbox.page.address;
  const isWorthMentioning = (each) => each.refusal && isElsewhere(each) && !postponed.has(each.sequence);
  const refused = outbox.refused[0] ?? unsentEdits().find(isWorthMentioning);
  if (refused) showRefusal(refused, isElsewhere(refused));
  else showNotice(noticeUntilNextEdit || receiptNotice);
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

const unsavedFields = () => [...outbox.unsent.map((each) => each.field), composing?.name];

function onSettled({ receipt, refused, sent }, isCurrent) {
  for (const { field, value, refusal, isInControl } of refused) {
    if (!isInControl && !refusal.conflict) noticeUntilNextEdit = refusal.reason;
    // To commit it would send it again, and might overwrite another tab's work.
    if (uncommitted?.field === field && (refusal.conflict || uncommitted.value === value)) uncommitted = null;
  }
  if (sent) otherTabs.postMessage("changed");
  const notice = receipt?.dataset.notice ?? "";
  receiptNotice = notice === document.querySelector(".until-next-edit")?.textContent ? "" : notice;
  updateNotice();
  if (!receipt?.closest("#sheet") || !isCurrent || isPreviewing()) return false;
  rememberSections();
  protectFromMorph(unsavedFields());
  return true;
}

function onFinished({ receipt, movedTo, isShown }) {
  if (isShown) onNewSheet();
  // This comes last, because the sheet may have brought a new bar with it.
  if (movedTo) moveTo(movedTo);
  else noteStamp(receipt?.closest("#sheet")?.dataset.pacing);
}

function onNewSheet() {
  showServerValues(unsavedFields());
  showUnsentEdits();
  document.querySelector(`.page-links [data-page="${sheet().dataset.credited}"]`)?.classList.add("credited");
  form.dispatchEvent(new Event("sheet"));
  scrollToNews();
  announceNews();
  if (isFitting()) setTimeout(() => outbox.refresh(), FIT_POLL_MS);
}

function onSlow() {
  if (outbox.waiting.length) showNotice(`${say("slow")} ${say("kept")}`);
}

// Returns whether the cause has been mended, so that the edits can be sent again at once.
async function onFailure({ status, message }) {
  const hasEdits = outbox.waiting.length > 0;
  const restored = status === NO_COOKIE && hasEdits && (await restoreCookie(outbox));
  if (restored) {
    noticeUntilNextEdit = restored;
    return true;
  }
  const cause = message || say("unreachable");
  if (status === GONE) showNotice(`${cause} ${say("ended")}`);
  else showNotice(hasEdits ? `${cause} ${say("kept")}` : cause);
  return false;
}

otherTabs.addEventListener("message", () => outbox.refresh());
cooperateWith({ isSentByThisPage: isForPage(outbox.page), onDelivery: () => outbox.failing || updateNotice() });

onNoticeChoice({
  postpone(refused) {
    postponed.add(refused.sequence);
    updateNotice();
  },
  keep(refused) {
    forget([refused]);
    edit(refused.field, refused.value);
  },
  discard(refused) {
    forget([refused]);
    outbox.refresh();
  },
});
