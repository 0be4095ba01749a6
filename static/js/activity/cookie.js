// Outside a class, an open page can give a browser that has lost its cookie its own work back.
import { restoreVisitor } from "../page/delivery.js";
import { say } from "../page/texts.js";
import { form } from "./form.js";

const TRY_AGAIN_AFTER_MS = 2000;
let restoredAt = -Infinity;

// Returns what to tell the student, or nothing if the edits still cannot be sent.
export async function restoreCookie(outbox) {
  if (!form.dataset.visitor || performance.now() - restoredAt < TRY_AGAIN_AFTER_MS) return "";
  const owner = await restoreVisitor(form.dataset.visitor);
  if (!owner) return "";
  restoredAt = performance.now();
  if (owner === outbox.page.owner) return say("cookie-restored");
  outbox.handOver(owner);
  return say("cookie-replaced");
}
