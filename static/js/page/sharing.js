// Links that copy their own address or a text that holds it, and buttons that save a picture.
import { announce, say } from "./texts.js";

const CONFIRMATION_MS = 2000;
let isCurrent = async () => true;

// A page whose links depend on unsent edits gives a function that waits for those edits,
// and says whether they have arrived.
export function waitBeforeCopying(wait) {
  isCurrent = wait;
}

// The older way, which is the only one on plain HTTP, as on a classroom network.
function copyFromHiddenBox(text) {
  const focused = document.activeElement;
  // A phone opens no keyboard for a box that is read-only.
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
  Object.assign(box.style, { position: "fixed", top: 0 });
  document.body.append(box);
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, text.length);
  const wasCopied = document.execCommand("copy");
  box.remove();
  focused?.focus({ preventScroll: true });
  return wasCopied;
}

// Says whether the text was copied. A browser may refuse, above all some seconds after the click.
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyFromHiddenBox(text);
  }
}

function setState(link, state) {
  Object.assign(link.dataset, { copy: state, copyNote: say(`copy-${state}`) });
}

function showOutcome(link, outcome, announcement) {
  setState(link, outcome);
  announce(announcement);
  setTimeout(() => (link.dataset.copy = ""), CONFIRMATION_MS);
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-copy]");
  if (!link) return;
  event.preventDefault();
  setState(link, "waiting");
  if (!(await isCurrent())) {
    showOutcome(link, "failed", say("link-not-copied"));
    return;
  }
  const text = link.dataset.text ?? link.href;
  if (await copyText(text)) {
    showOutcome(link, "copied", say("link-copied"));
  } else {
    link.dataset.copy = "";
    prompt(say("copy-by-hand"), text);
  }
});

// The code that draws a picture is fetched at the first press.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-save]");
  if (!button) return;
  const status = button.parentElement.querySelector("[data-failed]");
  status.textContent = "";
  try {
    const { save } = await import("../save/main.js");
    if (!(await isCurrent())) throw new Error("The picture does not show the latest edits.");
    await save(button.closest(".figure") ?? document.querySelector("[data-picture]"), button.dataset.save);
  } catch {
    status.textContent = status.dataset.failed;
  }
});

export function saveFile(file, name) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}
