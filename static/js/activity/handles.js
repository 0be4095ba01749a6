// Handles: points that are dragged along a track. The server lists their stops, so there is no arithmetic here.
import { findAll, form, page } from "./form.js";
import { endPreviews, preview, startPreviews } from "./previews.js";

const STEP_FOR_KEY = {
  ArrowRight: 1, ArrowUp: 1, PageUp: 5, End: Infinity,
  ArrowLeft: -1, ArrowDown: -1, PageDown: -5, Home: -Infinity,
};

const DIRECTION_FOR_KEY = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// The handle that is being moved, from when it is taken until it is let go.
let move = null;

export const stopsOf = (handle) => JSON.parse(handle.dataset.stops).map(([edit, text, x, y]) => ({ edit, text, x, y }));

function place(handle, stops, index) {
  const { text, x, y } = stops[index];
  const attributes = { x: `${x}%`, y: `${y}%`, "aria-valuenow": index, "aria-valuetext": text };
  for (const [name, value] of Object.entries(attributes)) handle.setAttribute(name, value);
  document.getElementById(handle.id.replace("handle", "value"))?.replaceChildren(text);
}

function take(handle) {
  const start = Number(handle.getAttribute("aria-valuenow"));
  move = { handle, stops: stopsOf(handle), start, index: start };
  page.commit();
  startPreviews();
}

function moveTo(index) {
  if (index === move.index) return;
  move.index = index;
  place(move.handle, move.stops, index);
  preview(move.stops[index].edit);
}

// However far it was moved, letting go is one edit.
function letGo() {
  if (!move) return;
  const { stops, start, index } = move;
  move = null;
  endPreviews();
  if (index === start) page.refresh();
  else page.press(stops[index].edit);
}

function cancel() {
  if (move) moveTo(move.start);
  letGo();
}

// Where the stops are in the window.
export function positions(stops, track) {
  const { left, top, width, height } = track.getBoundingClientRect();
  return stops.map(({ x, y }) => [left + (x * width) / 100, top + (y * height) / 100]);
}

function nearest(points, [x, y]) {
  const distances = points.map((point) => Math.hypot(point[0] - x, point[1] - y));
  return distances.indexOf(Math.min(...distances));
}

// The nearest stop that lies that way, for a handle that moves in two directions.
function nextInDirection([dx, dy]) {
  const here = move.stops[move.index];
  const costs = move.stops.map(({ x, y }) => {
    const ahead = (x - here.x) * dx + (y - here.y) * dy;
    const aside = Math.abs((x - here.x) * dy) + Math.abs((y - here.y) * dx);
    return ahead > 0 ? ahead + 1.5 * aside : Infinity; // a greater factor would skip rows of a triangle
  });
  const least = Math.min(...costs);
  return least === Infinity ? move.index : costs.indexOf(least);
}

const isOwn = (event) => move?.pointer === event.pointerId;

function follow(event) {
  const [dx, dy] = move.grip;
  moveTo(nearest(positions(move.stops, move.handle.parentElement), [event.clientX - dx, event.clientY - dy]));
}

form.addEventListener("pointerdown", (event) => {
  const track = event.target.closest("[data-track]");
  if (!track || event.button || move) return;
  const handles = [...track.querySelectorAll("[data-handle]")];
  const centres = positions(handles.map((handle) => stopsOf(handle)[handle.getAttribute("aria-valuenow")]), track);
  const gripped = handles.indexOf(event.target.closest("[data-handle]"));
  const isOnLine = gripped >= 0 && event.target.matches("line");
  const chosen = isOnLine ? gripped : nearest(centres, [event.clientX, event.clientY]);
  const [x, y] = centres[chosen];
  take(handles[chosen]);
  move.pointer = event.pointerId;
  // A handle that is gripped at its edge does not jump. A press on the bare track brings it there.
  move.grip = gripped >= 0 ? [event.clientX - x, event.clientY - y] : [0, 0];
  track.setPointerCapture(event.pointerId);
  event.preventDefault();
  move.handle.focus({ preventScroll: true });
});

form.addEventListener("pointermove", (event) => isOwn(event) && follow(event));
form.addEventListener("pointercancel", (event) => isOwn(event) && cancel());
form.addEventListener("pointerup", (event) => {
  if (!isOwn(event)) return;
  follow(event);
  letGo();
});

// A finger on a handle drags it. Anywhere else on the track, it may scroll the page.
form.addEventListener("touchstart", (event) => {
  if (event.target.closest("[data-handle]")) event.preventDefault();
}, { passive: false });

form.addEventListener("keydown", (event) => {
  const handle = event.target.closest("[data-handle]");
  if (event.key === "Escape") cancel();
  if (!handle || !(event.key in STEP_FOR_KEY) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!move) take(handle);
  const direction = handle.matches(".planar") && DIRECTION_FOR_KEY[event.key];
  if (direction) moveTo(nextInDirection(direction));
  else moveTo(Math.min(Math.max(move.index + STEP_FOR_KEY[event.key], 0), move.stops.length - 1));
  handle.querySelector(".reach").scrollIntoView({ block: "nearest" });
});

for (const type of ["keyup", "focusout"]) form.addEventListener(type, () => move?.pointer === undefined && letGo());

// An edit that the server has not confirmed yet is shown on its handle.
form.addEventListener("show", ({ detail: { field, value } }) => {
  for (const handle of findAll("[data-handle]")) {
    const stops = stopsOf(handle);
    const index = stops.findIndex(({ edit }) => edit === `${field}=${value}`);
    if (index >= 0) place(handle, stops, index);
  }
});
