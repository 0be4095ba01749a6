// When a marker's tickets land in other cells, show them travelling there from the marker.
import { findAll, form } from "./form.js";

const TRAVEL_MS = 550;
const BETWEEN_MARKERS_MS = 70;
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

const ticketsFrom = (marker) =>
  findAll(`[data-from="${marker.dataset.marker}"]`).filter((ticket) => !ticket.closest("[hidden]"));
const cellOf = (ticket) => ticket.closest("[data-cell]")?.dataset.cell ?? `row ${ticket.getAttribute("class")}`;
const destinations = () =>
  new Map(findAll("[data-marker]").map((marker) => [marker.id, ticketsFrom(marker).map(cellOf).join()]));

let before = destinations();

function send(marker, delay) {
  const tickets = ticketsFrom(marker);
  for (const earlier of tickets.flatMap((ticket) => ticket.getAnimations())) earlier.cancel();
  // All are measured first, because each new animation would make the browser lay the page out again.
  const [start, ...ends] = [marker.lastElementChild, ...tickets].map((each) => each.getBoundingClientRect());
  const timing = { duration: TRAVEL_MS, delay, easing: "ease-in-out", fill: "backwards" };
  ends.forEach((end, index) => {
    const from = `${start.x + (start.width - end.width) / 2 - end.x}px ${start.y - end.y}px`;
    tickets[index].animate({ translate: [from, "0 0"] }, timing);
  });
}

form.addEventListener("sheet", () => {
  const now = destinations();
  const changed = findAll("[data-marker]").filter(({ id }) => now.get(id) !== before.get(id));
  before = now;
  if (prefersStillness.matches) return;
  // Measuring waits for the next frame, so that it does not hold up the verdicts.
  requestAnimationFrame(() => changed.forEach((marker, order) => send(marker, order * BETWEEN_MARKERS_MS)));
});
