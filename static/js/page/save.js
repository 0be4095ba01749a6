// The buttons that save a picture. The code that draws it is fetched at the first press.
import { isCurrent } from "./copy.js";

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
