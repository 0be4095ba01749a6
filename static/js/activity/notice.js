// The notice that tells the student when something has not been saved, or not been judged.
import { say } from "../page/texts.js";
import { controlsFor } from "./form.js";

const notice = document.getElementById("notice");
const choices = notice.querySelector(".row");
const link = notice.querySelector("a");
const postponeButton = notice.querySelector("[data-choice=postpone]");
const keepButton = notice.querySelector("[data-choice=keep]");
const discardButton = notice.querySelector("[data-choice=discard]");
let refusedInNotice = null;

// The notice must not cover `control`, or else the field that is being typed in.
function show(text, control = document.activeElement.closest("input, textarea")) {
  notice.hidden = !text;
  // Setting the same text again would make a screen reader repeat it.
  if (notice.firstElementChild.textContent === text) return;
  notice.firstElementChild.textContent = text;
  if (text) control?.scrollIntoView({ block: "nearest" });
}

export function showNotice(text) {
  choices.hidden = true;
  show(text);
}

export function showRefusal(edit, isOnAnotherPage) {
  const { reason, conflict } = edit.refusal;
  refusedInNotice = edit;
  link.href = edit.address;
  choices.hidden = false;
  link.hidden = !isOnAnotherPage;
  postponeButton.hidden = !isOnAnotherPage;
  keepButton.hidden = isOnAnotherPage || !conflict;
  if (isOnAnotherPage) show(`${say("not-saved-elsewhere", { page: edit.pageName })} ${reason}`);
  else show(`${say("not-saved")} ${reason}`, controlsFor(edit.field)[0]);
}

// Each listener is given the refused edit that the notice shows.
export function onNoticeChoice({ postpone, keep, discard }) {
  postponeButton.addEventListener("click", () => postpone(refusedInNotice));
  keepButton.addEventListener("click", () => keep(refusedInNotice));
  discardButton.addEventListener("click", () => discard(refusedInNotice));
}
