// The board's markers, which move at once and leave the arithmetic to the server.
import { say } from "../page/texts.js";
import { form, page } from "./form.js";

const DRAG_THRESHOLD_PX = 6;
const PLACE_FOR_KEY = { ArrowUp: "S", s: "S", ArrowDown: "N", n: "N" };
let drag = null;

function move(marker, place) {
  if (marker.dataset.place !== place) page.press(`${marker.id}=${place}`);
}

// In a zoomed window, the other row can be out of sight.
async function keepInView(marker) {
  await Promise.allSettled(marker.getAnimations().map((each) => each.finished));
  if (marker === document.activeElement) marker.querySelector(".disc").scrollIntoView({ block: "nearest" });
}

// A marker's id is the name of its field.
form.addEventListener("show", ({ detail: { field, value } }) => {
  const marker = document.getElementById(field);
  if (!marker?.matches("[data-marker]")) return;
  marker.dataset.place = value;
  marker.value = `${field}=${value === "S" ? "N" : "S"}`;
  marker.ariaLabel = say("marker", { number: marker.dataset.marker, place: marker.parentElement.dataset[value.toLowerCase()] });
  if (marker.matches(":focus-visible")) keepInView(marker);
});

form.addEventListener("keydown", (event) => {
  const marker = event.target.closest("[data-marker]");
  if (!marker || event.ctrlKey || event.metaKey || event.altKey) return;
  const place = PLACE_FOR_KEY[event.key];
  const neighbour = { ArrowLeft: marker.previousElementSibling, ArrowRight: marker.nextElementSibling }[event.key];
  if (place) move(marker, place);
  neighbour?.focus();
  if (place || neighbour) event.preventDefault();
});

form.addEventListener("pointerdown", (event) => {
  const marker = event.target.closest("[data-marker]");
  drag = marker && !event.button ? { marker, x: event.clientX, y: event.clientY, moved: false } : null;
  marker?.setPointerCapture(event.pointerId);
});

form.addEventListener("pointermove", (event) => {
  if (!drag || drag.dropped) return;
  const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
  drag.moved ||= Math.hypot(dx, dy) > DRAG_THRESHOLD_PX;
  if (drag.moved) drag.marker.style.translate = `${dx}px ${dy}px`;
});

function endDrag(event) {
  if (!drag) return;
  const { marker, moved, x, y } = drag;
  marker.removeAttribute("style");
  // A shaky press that never left the marker is still a click.
  const travelled = moved && Math.hypot(event.clientX - x, event.clientY - y) > marker.offsetHeight / 3;
  if (!travelled || event.type === "pointercancel") {
    drag = null;
    return;
  }
  const { top, height } = marker.closest(".lanes").getBoundingClientRect();
  move(marker, event.clientY < top + height / 2 ? "S" : "N");
  drag.dropped = true;
  setTimeout(() => (drag = null));
}

form.addEventListener("pointerup", endDrag);
form.addEventListener("pointercancel", endDrag);

// The browser sends a click at the end of a drag, which must not move the marker back.
form.addEventListener("click", (event) => {
  if (drag?.dropped) event.preventDefault();
});
