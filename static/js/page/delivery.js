// Send a batch of edits to their page's address, and note which of them the server has taken.
import { GONE, NO_COOKIE, request } from "./request.js";
import { say } from "./texts.js";
import { forget, isForPage, keep, unsentEdits } from "./unsent.js";

const TOO_LARGE = 413;
// These are final only if they come from the application, and not from a proxy in front of it.
const MALFORMED = [400, 404];
const MAX_BATCH_EDITS = 50;
const MAX_BATCH_BYTES = 56000; // a beacon carries 64 KB in all

const { cookieUrl } = document.documentElement.dataset;
let token = document.querySelector("[data-token]")?.dataset.token ?? "";

// The edits that can go together: the oldest, from one tab. The first always goes, however long it
// is, so that the server can say what is wrong with it.
export function firstBatch(edits) {
  let bytes = 0;
  const end = edits.findIndex((edit, index) => {
    bytes += new URLSearchParams({ value: edit.value }).toString().length;
    return index > 0 && (edit.tab !== edits[0].tab || index === MAX_BATCH_EDITS || bytes > MAX_BATCH_BYTES);
  });
  return end < 0 ? edits : edits.slice(0, end);
}

export function valuesFor({ owner, tab }, batch, more) {
  const values = { csrf_token: token, owner, tab: batch[0]?.tab ?? tab, ...more };
  for (const { committed, sequence, seen, field, value } of batch) {
    values[`${committed ? "edit" : "typing"}.${sequence}.${seen}.${field}`] = value;
  }
  return values;
}

// Ask the cookie's own address. Returns nothing if the application did not answer.
async function askAboutCookie(values) {
  const { status, text } = await request(cookieUrl, values);
  // A captive portal also answers 200, with a page of its own.
  return status === 200 && text.startsWith("{") ? JSON.parse(text) : undefined;
}

// Returns the mark of the learner whom the cookie now holds.
export async function restoreVisitor(visitor) {
  return (await askAboutCookie({ csrf_token: token, visitor }))?.owner;
}

// Text that is refused is kept for the student to mend, and so is an edit that met a conflict.
function settle(batch, refusalOf) {
  const unsent = unsentEdits();
  const refused = batch.map((edit) => ({ ...edit, refusal: refusalOf(edit) })).filter((edit) => edit.refusal);
  forget(batch);
  for (const edit of refused) {
    const sameField = unsent.filter(isForPage(edit)).filter((other) => other.field === edit.field);
    const isLatest = sameField.at(-1)?.sequence === edit.sequence;
    if (isLatest && (edit.isInControl || edit.refusal.conflict)) keep(edit);
  }
  return refused;
}

// The receipt comes first and holds no other div, so the rest of the reply need not be parsed.
function receiptIn(text) {
  const [innerHTML] = text.split("</div>", 1);
  return Object.assign(document.createElement("template"), { innerHTML }).content.getElementById("receipt");
}

// If the reply deals with the batch, it gains `refused`, and the `receipt` if one came.
function settled(reply, page, batch) {
  if (reply.status === GONE) forget(unsentEdits().filter((edit) => edit.owner === page.owner));
  if (batch.length && (reply.status === TOO_LARGE || (MALFORMED.includes(reply.status) && reply.message))) {
    return { ...reply, refused: settle(batch, () => ({ reason: reply.message || say("too-much") })) };
  }
  const receipt = reply.status === 200 && receiptIn(reply.text);
  if (!receipt) return reply;
  const refusalOf = ({ sequence }) => {
    const marked = receipt.querySelector(`[data-refused="${sequence}"]`)?.dataset;
    return marked && { reason: marked.reason, conflict: "conflict" in marked };
  };
  return { ...reply, receipt, sent: batch.length, refused: settle(batch, refusalOf) };
}

// `values` go with the edits. `onSettled` gets a reply that dealt with them, and says whether to show it in `target`.
export async function deliver(page, batch, { values, target, onSettled, onSlow }) {
  let outcome;
  function onReply(reply) {
    outcome = settled(reply, page, batch);
    outcome.isShown = Boolean(outcome.refused && onSettled?.(outcome));
    return outcome.isShown;
  }
  const send = () => request(page.address, valuesFor(page, batch, values), { target, onReply, onSlow });
  let reply = await send();
  if (reply.status === NO_COOKIE) {
    // A token belongs to one cookie, and the browser may have another by now.
    token = (await askAboutCookie())?.token ?? token;
    reply = await send();
  }
  return reply.status ? outcome : reply;
}
