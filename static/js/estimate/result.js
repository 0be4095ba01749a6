// A result, beside the form that it was computed from.
import { copyText } from "../page/copying.js";
import { say } from "../page/texts.js";

const valuesOf = (form) => new URLSearchParams(new FormData(form)).toString();

export function hideResultWhileOutdated(form, result) {
  // What was typed before this script ran does not count as the form's first state.
  const asServed = form.cloneNode(true);
  asServed.reset();
  const update = () => result.classList.toggle("is-outdated", valuesOf(form) !== valuesOf(asServed));
  form.addEventListener("input", update);
  addEventListener("pageshow", update);
  update();
}

export function copyMethodsOnClick() {
  document.addEventListener("click", async ({ target }) => {
    if (target.id !== "copy-methods") return;
    const [methods, outcome] = ["methods", "copied"].map((id) => document.getElementById(id));
    if (await copyText(methods.innerText)) {
      outcome.textContent = say("copied");
    } else {
      getSelection().selectAllChildren(methods);
      outcome.textContent = say("selected");
    }
  });
}
