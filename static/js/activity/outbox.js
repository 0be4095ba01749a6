// Edits on their way to the server: numbered, kept across a reload, and retried until taken.
import htmx from "../../vendor/htmx.esm.min.js";
import { errorMessage } from "../page/live.js";
import { form, parseHtml, sheet } from "./form.js";

const TYPING_PAUSE_MS = 800; // without a key, before typed text is judged
const PROSE_INTERVAL_MS = 1500;
const RETRY_MS = 1000;
const MAX_BATCH_EDITS = 50;
const MAX_BATCH_CHARACTERS = 10000;

// Requests start from an element outside the form, so that htmx sends only the edits.
export const requestSource = document.getElementById("notice");

const newTabName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export class Outbox {
  edits = [];
  // Edits that the server has refused. They stay on screen until the student deals with them.
  drafts = [];
  // The edit that is still being typed, and is not sent yet.
  typing = null;
  sending = false;

  #tab;
  #sequence = 0;
  #wantsSheet = false;
  #typingTimer;
  #retryTimer;
  #onReply;
  #onFailure;

  // onReply(edits, sheet) returns whether to show the new sheet. onFailure takes
  // (status, message, edits), where the status is 0 if the application did not answer.
  constructor(onReply, onFailure) {
    this.#onReply = onReply;
    this.#onFailure = onFailure;
    // A duplicated tab inherits sessionStorage, so a name is stored only while it has edits to send.
    const stored = JSON.parse(sessionStorage.getItem(this.#storageKey));
    this.#tab = stored?.tab ?? newTabName();
    if (stored) {
      this.#sequence = stored.sequence;
      this.edits = stored.edits;
      this.drafts = stored.drafts;
    }
  }

  get #address() {
    return form.getAttribute("action");
  }

  get #storageKey() {
    return `outbox ${this.#address} ${form.dataset.owner}`;
  }

  save() {
    const { edits, drafts } = this;
    if (edits.length || drafts.length) {
      const stored = { tab: this.#tab, sequence: this.#sequence, edits, drafts };
      sessionStorage.setItem(this.#storageKey, JSON.stringify(stored));
    } else {
      sessionStorage.removeItem(this.#storageKey);
    }
  }

  // Keystrokes in one field merge into one edit, which waits for a pause. Prose gets no verdict,
  // so it is sent at intervals while it is written.
  add(field, value, { typing = false, prose = false } = {}) {
    const merging = typing && this.typing?.field === field;
    if (merging) {
      this.typing.value = value;
    } else {
      const edit = { sequence: ++this.#sequence, seen: Number(sheet().dataset.revision), field, value };
      this.edits.push(edit);
      this.typing = typing ? edit : null;
    }
    this.drafts = this.drafts.filter((draft) => draft.field !== field);
    this.save();
    if (merging && prose) return;
    clearTimeout(this.#typingTimer);
    if (typing) this.#typingTimer = setTimeout(() => this.flush(), prose ? PROSE_INTERVAL_MS : TYPING_PAUSE_MS);
    this.send();
  }

  // Send everything, without waiting for a pause in the typing.
  flush() {
    this.typing = null;
    this.send();
  }

  // Ask for the sheet as it is now, with or without edits to send.
  refresh() {
    this.#wantsSheet = true;
    this.send();
  }

  keepAsDrafts(edits) {
    const isReplaced = (edit) => this.edits.some((other) => other.field === edit.field && other.sequence > edit.sequence);
    this.drafts.push(...edits.filter((edit) => !isReplaced(edit)));
    this.remove(edits);
  }

  remove(edits) {
    this.edits = this.edits.filter((edit) => !edits.includes(edit));
    this.save();
  }

  async send() {
    const edits = this.#nextBatch();
    if (this.sending || !(edits.length || this.#wantsSheet)) return;
    clearTimeout(this.#retryTimer);
    this.sending = true;
    this.#wantsSheet = false;
    const { status, message } = await this.#post(edits);
    if (status !== 200) await this.#onFailure(status, message, edits);
    this.sending = false;
    if (status === 200) {
      this.send();
    } else {
      this.#wantsSheet = true;
      this.#retryTimer = setTimeout(() => this.send(), RETRY_MS);
    }
  }

  // A last try as the page closes. If the edits are sent again later, the server skips them.
  sendBeacon() {
    this.typing = null;
    if (!this.edits.length) return;
    navigator.sendBeacon(this.#address, new URLSearchParams(this.#formValues(this.#nextBatch())));
  }

  // The first edit always goes, however long it is, so that the server can say what is wrong.
  #nextBatch() {
    const batch = [];
    let characters = 0;
    for (const edit of this.edits.filter((each) => each !== this.typing).slice(0, MAX_BATCH_EDITS)) {
      characters += edit.value.length;
      if (batch.length && characters >= MAX_BATCH_CHARACTERS) break;
      batch.push(edit);
    }
    return batch;
  }

  #formValues(edits) {
    const { token, owner } = form.dataset;
    const named = edits.map((edit) => [`edit.${edit.sequence}.${edit.seen}.${edit.field}`, edit.value]);
    return { csrf_token: token, owner, tab: this.#tab, ...Object.fromEntries(named) };
  }

  async #post(edits) {
    let result = { status: 0, message: "" };
    const onResponse = (event) => {
      const { ctx } = event.detail;
      const { status } = ctx.response;
      const newSheet = status === 200 && parseHtml(ctx.text).getElementById("sheet");
      // A captive portal also answers 200, but not with a sheet.
      if (status !== 200 || newSheet) result = { status, message: errorMessage(ctx) };
      if (!newSheet || !this.#onReply(edits, newSheet)) event.preventDefault();
    };
    requestSource.addEventListener("htmx:after:request", onResponse);
    await htmx.ajax("POST", this.#address, {
      source: requestSource,
      target: form,
      swap: "innerMorph",
      values: this.#formValues(edits),
    });
    requestSource.removeEventListener("htmx:after:request", onResponse);
    return result;
  }
}
