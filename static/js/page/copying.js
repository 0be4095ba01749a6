// Links that copy their own address or a text that holds it.
import { announce, say } from "./texts.js";
import { isUpToDate } from "./up_to_date.js";

const CONFIRMATION_MS = 2000;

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
  if (!(await isUpToDate())) {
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
