// Turn what the student does on an activity's page into edits.
import { waitBeforeCopying } from "../page/copy.js";
import { onLiveUpdate, skipPollsWhile } from "../page/live.js";
import { edit, isFitting, outbox, showUnsentEdits, updateNotice, waitForOutbox } from "./editing.js";
import { rememberLines } from "./feedback.js";
import { changedControls, form, TEXT_INPUTS } from "./form.js";
import "./markers.js";
import "./steppers.js";

form.addEventListener("input", ({ target }) => {
  // Arrow keys pass through a radio group's options, so they wait for a pause as typing does.
  const typing = target.matches(TEXT_INPUTS) || target.matches(":focus-visible");
  edit(target.name, target.value, { typing, prose: target.matches(".prose") });
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.name === "edit") {
    const [field, ...value] = event.submitter.value.split("=");
    edit(field, value.join("="));
  } else {
    outbox.flush();
  }
});

// Leaving a field sends it. While a pointer is down that waits for its release, because feedback
// could otherwise move the thing that is being pressed.
let pointerIsDown = false;
addEventListener("pointerdown", () => (pointerIsDown = true), { capture: true });
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    pointerIsDown = false;
    const stillTyping = document.activeElement.name === outbox.typing?.field;
    if (!stillTyping) setTimeout(() => outbox.flush());
  });
}
form.addEventListener("focusout", ({ target, relatedTarget }) => {
  if (!pointerIsDown && relatedTarget?.name !== target.name) outbox.flush();
});

// The next page may show this one's work, so a link waits for that work to be saved.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]:not([data-copy])");
  if (!link || !outbox.edits.length || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await waitForOutbox();
  location.assign(link.href);
});

waitBeforeCopying(waitForOutbox);
skipPollsWhile(() => outbox.sending);
onLiveUpdate(() => outbox.refresh());
addEventListener("online", () => outbox.send());
addEventListener("pagehide", () => outbox.sendBeacon());
addEventListener("pageshow", ({ persisted }) => persisted && outbox.refresh());
document.addEventListener("visibilitychange", () => (document.hidden ? outbox.flush() : outbox.refresh()));

addEventListener("DOMContentLoaded", () => {
  // Anything that was typed before this script ran is an edit too.
  for (const { name, value } of changedControls()) edit(name, value);
  showUnsentEdits();
  updateNotice();
  rememberLines();
  if (isFitting()) outbox.refresh();
  else outbox.send();
});
