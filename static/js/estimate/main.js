// The estimate's pages. Nothing stays on screen beside input that it was not computed from.
import { copyMethodsOnClick, hideResultWhileOutdated } from "./result.js";
import { followReading } from "./reading.js";

// A class is named in its row, and its column shows the same name.
document.addEventListener("input", ({ target }) => {
  const heading = target.id && document.querySelector(`[data-name-of="${CSS.escape(target.id)}"]`);
  if (heading) heading.textContent = target.value;
});

const [source, result] = ["source", "result"].map((id) => document.getElementById(id));
if (source) followReading(source);
if (result) hideResultWhileOutdated(document.getElementById("numbers"), result);
copyMethodsOnClick();
