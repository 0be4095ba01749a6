// When a new screen shows a crowd, its people walk to their places. The server has said where those are.
import { form } from "./form.js";

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
const WALK_MS = 1100;
const SORTING_MS = 3800;
const MOST_WALKERS = 450;
const TALLNESS = 1.25;
const TOWN = { columns: 66, rows: 31, scale: 2.576 };

let shown = { view: "", people: new Map() };

function placeOf(seat, rows, left, scale) {
  return { x: left + Math.floor(seat / rows) * scale, y: (seat % rows) * scale * TALLNESS, scale };
}

// Each person who has a key, by that key and their number.
function peopleIn(stage) {
  const [people, counts] = [new Map(), {}];
  for (const group of stage?.querySelectorAll("[data-group]") ?? []) {
    const [key, style, ...numbers] = group.dataset.group.split(" ");
    const [size, first, rows, left, scale] = numbers.map(Number);
    for (let seat = first; key && seat < first + size; seat += 1) {
      counts[key] = (counts[key] ?? 0) + 1;
      people.set(`${key} ${counts[key]}`, { ...placeOf(seat, rows, left, scale), rows, style, group });
    }
  }
  return people;
}

const frame = ({ x, y, scale, style }, offset) => ({
  transform: `translate(${x}px, ${y}px) scale(${scale})`,
  fill: `var(--${style})`,
  easing: "ease-in-out",
  offset,
});

const shuffled = (items) => items.map((item) => [Math.random(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);

const somewhereInTown = () => placeOf(Math.floor(Math.random() * TOWN.columns * TOWN.rows), TOWN.rows, 0, TOWN.scale);

// They stand out in the town, step forward in no order, show who they are, and go to their own side.
function sortingFrames(person, mixed) {
  const [home, lag] = [somewhereInTown(), Math.random() * 0.1];
  return [
    frame({ ...home, style: "other" }, 0),
    frame({ ...home, style: "unknown" }, 0.04 + lag),
    frame({ ...home, style: "unknown" }, 0.17 + lag / 2),
    frame({ ...mixed, style: "unknown" }, 0.4 + lag / 2),
    frame({ ...mixed, style: person.style }, 0.52),
    frame({ ...mixed, style: person.style }, 0.58 + lag),
    frame(person, 0.84 + lag),
    frame(person, 1),
  ];
}

function walkingFrames(person, before = { ...person, scale: 0 }) {
  const lag = Math.random() * 0.3;
  return [frame(before, 0), frame(before, lag), frame(person, 0.7 + lag), frame(person, 1)];
}

function appear(elements, duration, from) {
  for (const each of elements) each.animate([{ opacity: 0 }, { opacity: 0, offset: from }, { opacity: 1 }], duration);
}

// One element for each person stands in for the patterns, until they have all arrived.
function walk(stage, people, framesOf, duration) {
  const walkers = stage.appendChild(document.createElementNS(stage.namespaceURI, "g"));
  for (const [id, person] of people) {
    const walker = walkers.appendChild(document.createElementNS(stage.namespaceURI, "use"));
    walker.setAttribute("href", "#person");
    walker.animate(framesOf(person, id), duration);
  }
  const walking = new Set([...people.values()].map(({ group }) => group));
  for (const group of walking) group.animate({ opacity: [0, 0] }, duration);
  appear([...stage.querySelectorAll("[data-group]")].filter((group) => !walking.has(group)), duration, 0.2);
  walkers.animate({}, duration).finished.catch(() => {}).finally(() => walkers.remove());
}

function inOneBlock(people) {
  const [{ scale, rows }] = people;
  const left = (TOWN.columns * TOWN.scale - Math.ceil(people.length / rows) * scale) / 2;
  return people.map((_person, seat) => placeOf(seat, rows, left, scale));
}

function sort(stage, people) {
  const places = shuffled(inOneBlock([...people.values()]));
  walk(stage, people, (person) => sortingFrames(person, places.pop()), SORTING_MS);
  stage.querySelector(".town").animate({ opacity: [1, 1, 0, 0], offset: [0, 0.2, 0.35, 1] }, SORTING_MS);
  appear(form.querySelectorAll(".sides"), SORTING_MS, 0.8);
  appear(form.querySelectorAll(".answer-mark"), SORTING_MS, 0.88);
}

function onNewSheet() {
  const [stage, before] = [form.querySelector(".people"), shown];
  shown = { view: form.querySelector("[data-beat]").dataset.beat, people: peopleIn(stage) };
  for (const animation of form.querySelector("#picture").getAnimations({ subtree: true })) animation.cancel();
  if (!stage || shown.view === before.view || prefersStillness.matches || shown.people.size > MOST_WALKERS) return;
  if (stage.hasAttribute("data-sorts") && !before.people.size) sort(stage, shown.people);
  else if (before.view) walk(stage, shown.people, (person, id) => walkingFrames(person, before.people.get(id)), WALK_MS);
}

form.addEventListener("sheet", onNewSheet);
onNewSheet();
