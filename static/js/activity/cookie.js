// Outside a class, an open page can give a browser that has lost its cookie its own work back.
import { restoreVisitor } from "../page/delivery.js";
import { form } from "./form.js";

const TRY_AGAIN_AFTER_MS = 2000;
let restoredAt = -Infinity;

// Returns what to tell the student, or nothing if the edits still cannot be sent.
export async function restoreCookie(outbox) {
  if (!form.dataset.visitor || performance.now() - restoredAt < TRY_AGAIN_AFTER_MS) return "";
  const owner = await restoreVisitor(form.dataset.visitor);
  if (!owner) return "";
  restoredAt = performance.now();
  if (owner === outbox.page.owner) return "Your cookie had been lost. It is restored, and so is all your work.";
  outbox.handOver(owner);
  return "Your cookie was lost, and this browser has begun new work since. This page now shows that work, with your latest changes.";
}
