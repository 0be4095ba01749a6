// Before a sign-out, say which pages have changes that the server has not taken.
// page/leftovers.js is sending them meanwhile.
import { unsentEdits } from "../page/unsent.js";

const LOOK_EVERY_MS = 300;

const warning = document.getElementById("unsent");
const list = warning.querySelector("ul");
const owners = warning.dataset.owners.split(" ");

function link([address, name]) {
  const item = document.createElement("li");
  item.append(Object.assign(document.createElement("a"), { href: address, textContent: name }));
  return item;
}

function show() {
  const edits = unsentEdits().filter((edit) => owners.includes(edit.owner));
  const pages = [...new Map(edits.map((edit) => [edit.address, edit.pageName]))];
  // A disabled fieldset does not require its box.
  warning.hidden = warning.disabled = !pages.length;
  if (list.dataset.shown === String(pages)) return;
  list.dataset.shown = pages;
  list.replaceChildren(...pages.map(link));
}

show();
setInterval(show, LOOK_EVERY_MS);
