// An activity's page, from when it opens until it is left.
import { valuesFor } from "../page/delivery.js";
import { isBeingMoved, onLiveUpdate, shownStamp, skipPollsWhile } from "../page/live.js";
import { wouldBeLostOnLeaving } from "../page/unsent.js";
import { waitForEditsWith } from "../page/up_to_date.js";
import "./answering.js";
import { commit, edit, isFitting, outbox, press, showUnsentEdits, updateNotice, waitForOutbox } from "./editing.js";
import { rememberLines } from "./feedback.js";
import "./fine_steps.js";
import { changedControls, page, sheet } from "./form.js";
import "./handles.js";
import "./history.js";
import "./markers.js";
import "./tickets.js";

const LONGEST_LINK_WAIT_MS = 1500;

Object.assign(page, {
  address: outbox.page.address,
  commit,
  press,
  refresh: () => outbox.refresh(),
  settled: waitForOutbox,
  values: () => valuesFor(outbox.page, [], {}),
});

// The next page may show this one's work, so a link waits a moment for that work to be saved.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]:not([data-copy])");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  commit();
  if (!outbox.waiting.length) return;
  event.preventDefault();
  await waitForOutbox(LONGEST_LINK_WAIT_MS);
  location.assign(link.href);
});

addEventListener("beforeunload", (event) => {
  if (wouldBeLostOnLeaving() || (outbox.refused.length && !isBeingMoved())) event.preventDefault();
});

// Leaving the page commits an answer, and a reload does not. A browser without this event cannot
// tell them apart, and there only a link commits.
let mayBeReloading = typeof PageSwapEvent === "undefined";
addEventListener("pageswap", ({ activation }) => (mayBeReloading = activation?.navigationType === "reload"));

addEventListener("pagehide", () => {
  if (!mayBeReloading) commit();
  outbox.sendBeacon();
});

// A phone may discard a hidden page without another event.
document.addEventListener("visibilitychange", () => (document.hidden ? outbox.sendBeacon() : outbox.refresh()));

waitForEditsWith(waitForOutbox);
skipPollsWhile(() => outbox.sending);
onLiveUpdate((isGone) => {
  if (isGone || sheet().dataset.pacing !== shownStamp()) outbox.refresh();
});
addEventListener("online", () => outbox.send());
addEventListener("pageshow", ({ persisted }) => persisted && outbox.refresh());

addEventListener("DOMContentLoaded", () => {
  // Anything that was typed before this script ran is an edit too.
  for (const { name, value, type } of changedControls()) edit(name, value, { committed: type === "radio" });
  showUnsentEdits();
  updateNotice();
  rememberLines();
  if (isFitting() || outbox.waiting.length) outbox.refresh();
});
