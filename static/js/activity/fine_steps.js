// Buttons that do what the arrow keys do, for a handle whose stops are too close together to hit.
import { form, isPreviewing } from "./form.js";
import { positions, stopsOf } from "./handles.js";

const COMFORTABLE_PX = 18;
const steps = document.getElementById("fine-steps");
// Someone who comes by keyboard needs no buttons.
let wasPointed = false;

const activeHandle = () => document.activeElement.closest("[data-handle]");

function isCrowded(handle) {
  const points = positions(stopsOf(handle), handle.parentElement);
  return points.slice(1).some(([x, y], place) => Math.hypot(x - points[place][0], y - points[place][1]) < COMFORTABLE_PX);
}

function update() {
  if (isPreviewing()) return;
  const handle = activeHandle();
  steps.hidden = !handle || !wasPointed || !isCrowded(handle);
  if (steps.hidden) return;
  steps.classList.toggle("planar", handle.matches(".planar"));
  const ways = handle.matches(".planar") ? /./ : handle.hasAttribute("aria-orientation") ? /Up|Down/ : /Left|Right/;
  for (const button of steps.children) button.hidden = !ways.test(button.value);
  // A larger card than a beat's picture has other things below the handle.
  const { left, width, bottom } = (handle.closest(".beat > .picture") ?? handle.closest(".slider, .chart")).getBoundingClientRect();
  // On a phone, the row of Back and Skip is there. They then take the place of its label and its dots.
  const isInRow = steps.classList.toggle("in-row", Math.abs(document.getElementById("beat-links")?.getBoundingClientRect().top - bottom) < 8);
  const top = Math.min(bottom - 2, innerHeight - steps.offsetHeight);
  Object.assign(steps.style, { left: `${scrollX + left + (isInRow ? 0 : width / 2)}px`, top: `${scrollY + top}px` });
}

addEventListener("pointerdown", () => (wasPointed = true), { capture: true });
addEventListener("keydown", ({ key }) => (wasPointed &&= key !== "Tab"));
// The handle keeps the focus.
steps.addEventListener("mousedown", (event) => event.preventDefault());
steps.addEventListener("click", ({ target: { value: key } }) => {
  for (const type of ["keydown", "keyup"]) activeHandle()?.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true }));
});
for (const type of ["pointerup", "focusout", "sheet"]) form.addEventListener(type, () => setTimeout(update));
addEventListener("resize", update);
