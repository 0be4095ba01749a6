// Links that copy their own address.
import { announce } from "./announce.js";

const CONFIRMATION_MS = 2000;
let linksAreCurrent = async () => true;

// A page whose links depend on unsent edits gives a function that waits for those edits,
// and says whether they have arrived.
export function waitBeforeCopying(wait) {
  linksAreCurrent = wait;
}

function showOutcome(link, outcome, announcement) {
  link.dataset.copy = outcome;
  announce(announcement);
  setTimeout(() => (link.dataset.copy = ""), CONFIRMATION_MS);
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-copy]");
  if (!link) return;
  event.preventDefault();
  link.dataset.copy = "waiting";
  if (!(await linksAreCurrent())) {
    showOutcome(link, "failed", "The link was not copied, because your latest changes are not saved yet.");
    return;
  }
  try {
    await navigator.clipboard.writeText(link.href);
    showOutcome(link, "copied", "Link copied.");
  } catch {
    // There is no clipboard on plain HTTP, as on a classroom network, or long after the click.
    link.dataset.copy = "";
    prompt("Copy this link:", link.href);
  }
});
