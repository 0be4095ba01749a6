// Links that copy their own address.
import { announce } from "./announce.js";

const CONFIRMATION_MS = 2000;
let linksAreCurrent = async () => {};

// A page whose links depend on unsent edits gives a function that waits for those edits.
export function waitBeforeCopying(wait) {
  linksAreCurrent = wait;
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-copy]");
  if (!link) return;
  event.preventDefault();
  await linksAreCurrent();
  try {
    await navigator.clipboard.writeText(link.href);
  } catch {
    // There is no clipboard on plain HTTP, as on a classroom network.
    prompt("Copy this link:", link.href);
    return;
  }
  link.dataset.copied = "";
  announce("Link copied.");
  setTimeout(() => delete link.dataset.copied, CONFIRMATION_MS);
});
