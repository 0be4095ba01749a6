// This page's edits on their way to the server: numbered, sent in order, and retried until taken.
import { deliver, firstBatch, valuesFor } from "../page/delivery.js";
import { shownStamp } from "../page/live.js";
import { GONE, NO_COOKIE } from "../page/request.js";
import { forget, isForPage, keep, nextSequence, unsentEdits } from "../page/unsent.js";
import { controlsFor, form, sheet } from "./form.js";

const TYPING_PAUSE_MS = 800; // without a key, before typed text is sent
const LONGEST_TYPING_MS = 3000; // text is sent this often even if there is no pause
const RETRY_MS = 1000;
const SIGNED_OUT_RETRY_MS = 4000;

const newTabName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export class Outbox {
  sending = false;
  failing = false;

  // The edit that is still being typed, which is stored but not sent yet.
  #typing = null;
  #typingSince;
  #typingTimer;
  #retryTimer;
  #editsMade = 0;
  #wantsSheet = false;
  #isGone = false;
  #listener;

  // The listener has onSlow(), onFailure(reply), and for a reply that dealt with the edits
  // onSettled(reply, isCurrent), which says whether to show it, and then onFinished(reply).
  // A reply is current if it has judged everything on screen.
  constructor(listener) {
    this.#listener = listener;
    this.page = { address: form.getAttribute("action"), owner: form.dataset.owner };
    // A page that shows an earlier tab's edits goes on under its name, so it cannot conflict with them.
    this.page.tab = unsentEdits().findLast(isForPage(this.page))?.tab ?? newTabName();
  }

  // Another tab's conflict is for that tab to settle.
  get unsent() {
    const isOwnConcern = (edit) => !edit.refusal?.conflict || edit.tab === this.page.tab;
    return unsentEdits().filter(isForPage(this.page)).filter(isOwnConcern);
  }

  get waiting() {
    return this.unsent.filter((edit) => !edit.refusal);
  }

  // They stay on screen until the student deals with them.
  get refused() {
    return this.unsent.filter((edit) => edit.refusal);
  }

  get isSettled() {
    return !this.sending && !this.#wantsSheet;
  }

  // An edit that is not committed waits for a pause. The field's next edit replaces it, so that a
  // long time offline does not leave many copies of one text to send.
  add(field, value, { committed = true } = {}) {
    if (this.#isGone) return;
    const isReplaced = (last) => last.field === field && last.tab === this.page.tab && !last.committed;
    const refused = this.refused.filter((each) => each.field === field);
    const replaced = [...refused, ...this.waiting.slice(-1).filter(isReplaced)];
    const edit = {
      ...this.page,
      pageName: form.dataset.name,
      sequence: nextSequence(),
      // More typing does not settle a conflict, because it takes over the revision that was seen.
      seen: replaced[0]?.seen ?? Number(sheet().dataset.revision),
      field,
      value,
      committed,
      isInControl: controlsFor(field).length > 0,
      at: Date.now(),
    };
    keep(edit);
    forget(replaced);
    this.#editsMade += 1;
    this.#wantsSheet = true;
    if (!this.#typing) this.#typingSince = performance.now();
    this.#typing = committed ? null : edit;
    const untilDue = this.#typingSince + LONGEST_TYPING_MS - performance.now();
    clearTimeout(this.#typingTimer);
    this.#typingTimer = setTimeout(() => this.flush(), Math.min(TYPING_PAUSE_MS, untilDue));
  }

  // Give this page's edits to the learner whom the cookie now holds.
  handOver(owner) {
    const edits = this.unsent;
    this.page.owner = owner;
    for (const edit of edits) keep({ ...edit, owner, seen: 0 });
  }

  // Send everything, without waiting for a pause in the typing.
  flush() {
    this.#typing = null;
    this.send();
  }

  // Ask for the sheet as it is now, with or without edits to send.
  refresh() {
    this.#wantsSheet = true;
    this.send();
  }

  async send() {
    if (this.sending || this.#isGone) return;
    const { waiting } = this;
    const batch = firstBatch(waiting.filter((edit) => !this.#typing || edit.sequence < this.#typing.sequence));
    if (!batch.length && (this.#typing || !this.#wantsSheet)) return;
    clearTimeout(this.#retryTimer);
    this.sending = true;
    const editsMade = this.#editsMade;
    const isEverything = batch.length === waiting.length && !this.#typing;
    this.#wantsSheet = !isEverything;

    const stamp = shownStamp();
    const reply = await deliver(this.page, batch, {
      values: stamp === undefined ? {} : { stamp },
      target: form,
      onSlow: this.#listener.onSlow,
      onSettled: (settled) => this.#listener.onSettled(settled, isEverything && editsMade === this.#editsMade),
    });
    this.#isGone = reply.status === GONE;
    this.failing = !reply.refused;
    if (!reply.receipt) this.#wantsSheet = true;
    if (reply.refused) this.#listener.onFinished(reply);
    const isMended = this.failing && (await this.#listener.onFailure(reply));

    this.sending = false;
    const wait = reply.status === NO_COOKIE ? SIGNED_OUT_RETRY_MS : RETRY_MS;
    if (this.failing && !isMended) this.#retryTimer = setTimeout(() => this.send(), wait);
    else this.send();
  }

  // A last try as the page is hidden or closed. The edits stay stored, as no reply can be read.
  sendBeacon() {
    const batch = firstBatch(this.waiting);
    const values = valuesFor(this.page, batch, { receipt: "" });
    if (batch.length) navigator.sendBeacon(this.page.address, new URLSearchParams(values));
  }
}
