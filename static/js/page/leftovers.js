// Every page sends the edits that other pages, and tabs that have been closed, left unsent.
import { deliver, firstBatch } from "./delivery.js";
import { GONE, NO_COOKIE } from "./request.js";
import { forget, isForPage, unsentEdits } from "./unsent.js";

const LOOK_EVERY_MS = 1000;
const LEFT_AFTER_MS = 1000; // until then, an edit's own page may still be dealing with it
const SIGNED_OUT_WAIT_MS = 30000;
const KEPT_FOR_MS = 30 * 24 * 3600 * 1000; // for an edit that the server will not take

const signedOutAt = new Map(); // by owner
let isSentByThisPage = () => false;
let onDelivery = () => {};

// An activity's page sends its own edits, and tells the student if another page's are refused.
export function cooperateWith(activityPage) {
  ({ isSentByThisPage, onDelivery } = activityPage);
}

// The clock may have been set back.
const since = (time) => Math.abs(Date.now() - time);
const isAbandoned = (edit) => Date.now() - edit.at > KEPT_FOR_MS;

function isLeft(edit) {
  const isSignedOut = since(signedOutAt.get(edit.owner) ?? 0) < SIGNED_OUT_WAIT_MS;
  return !edit.refusal && !isSignedOut && !isSentByThisPage(edit) && since(edit.at) > LEFT_AFTER_MS;
}

async function sendAllFor(page) {
  for (;;) {
    const batch = firstBatch(unsentEdits().filter(isForPage(page)).filter((edit) => !edit.refusal));
    if (!batch.length || !isLeft(batch[0])) return;
    const { status, refused } = await deliver(page, batch, { values: { receipt: "" } });
    if (status === NO_COOKIE) {
      signedOutAt.set(page.owner, Date.now());
      forget(batch.filter(isAbandoned));
    }
    if (status === GONE) forget(batch);
    if (!refused) return;
    onDelivery();
  }
}

async function sendLeftovers() {
  const pages = new Map(unsentEdits().map((edit) => [`${edit.address} ${edit.owner}`, edit]));
  for (const page of pages.values()) await sendAllFor(page);
  setTimeout(sendLeftovers, LOOK_EVERY_MS);
}

addEventListener("DOMContentLoaded", () => {
  forget(unsentEdits().filter((edit) => edit.refusal && isAbandoned(edit)));
  sendLeftovers();
});
