// Save a picture as it is now, with its description under it.
import { saveFile } from "../page/download.js";
import { isUpToDate } from "../page/up_to_date.js";
import { flatten, shape } from "./flatten.js";

const MARGIN = 28;
const FONT = '"Source Sans 3", Helvetica, Arial, sans-serif';
const [SMALL, LINE] = [13, 17];
const PNG_WIDTH = 2000; // pixels, at least

const tidy = (text) => text.trim().split(/\s+/).join(" ");

// What a screen reader is told in place of the drawings.
function descriptionsIn(picture) {
  const described = [...picture.querySelectorAll("[role=img]")].filter((each) => !each.closest("[hidden]"));
  return [...new Set(described.map((each) => tidy(each.getAttribute("aria-label") ?? "")))];
}

const wordsOf = (drawing) => [...drawing.querySelectorAll("text:not([stroke])")].map((each) => each.textContent).join(" ");

function wrapped(text, width) {
  const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: `${SMALL}px ${FONT}` });
  const lines = [];
  // A line may break after a space, or before any Chinese character.
  for (const word of text.match(/\p{Script=Han}?[^ \p{Script=Han}]* ?/gu).filter(Boolean)) {
    // The margin allows for an editor that has to use a wider font.
    const fits = lines.length && ruler.measureText(lines.at(-1) + word).width < 0.9 * width;
    lines.push(fits ? lines.pop() + word : word);
  }
  return lines.map(tidy);
}

function boundsOf(drawing) {
  const sheet = document.body.appendChild(shape("svg", { class: "unseen" }, drawing));
  const bounds = drawing.getBBox();
  sheet.remove();
  return bounds;
}

// The address is relative to the bundle.
async function fontFace() {
  const reply = await fetch(new URL("../vendor/source-sans-3.woff2", import.meta.url));
  const data = btoa(Array.from(new Uint8Array(await reply.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
  return `@font-face { font-family: "Source Sans 3"; font-weight: 200 900; src: url(data:font/woff2;base64,${data}); }`;
}

async function asSvg(picture) {
  const font = await fontFace();
  for (const animation of picture.getAnimations({ subtree: true })) animation.cancel();
  await new Promise((resolve) => setTimeout(resolve)); // for the crowd's walkers to leave
  const [drawing, colours] = [flatten(picture), getComputedStyle(picture)];
  const bounds = boundsOf(drawing);
  const [shown, descriptions] = [wordsOf(drawing), descriptionsIn(picture)];
  const unshown = descriptions.filter((each) => !shown.includes(each));
  const lines = [...wrapped(unshown.join(" "), bounds.width), document.title.split(" · ").at(-1)];
  const [x, y, bottom] = [bounds.x - MARGIN, bounds.y - MARGIN, bounds.y + bounds.height + LINE / 2];
  const [width, height] = [bounds.width + 2 * MARGIN, bottom + lines.length * LINE + MARGIN - y].map(Math.ceil);
  const small = { x: bounds.x, "font-size": SMALL, fill: colours.getPropertyValue("--muted").trim() };
  return shape(
    "svg",
    { width, height, viewBox: [x, y, width, height].join(" "), "font-family": FONT, role: "img" },
    shape("title", {}, tidy(picture.querySelector(".figure-title")?.textContent ?? document.title)),
    shape("desc", {}, [...unshown, shown].join(" ")),
    shape("style", {}, font),
    shape("rect", { x, y, width, height, fill: colours.getPropertyValue("--card").trim() }),
    drawing,
    ...lines.map((line, place) => shape("text", { ...small, y: bottom + (place + 1) * LINE }, line)),
  );
}

async function asPng(file, { width, height }) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode();
  const scale = Math.ceil(PNG_WIDTH / width.baseVal.value);
  const size = { width: scale * width.baseVal.value, height: scale * height.baseVal.value };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

async function save(picture, { save: format, name }) {
  const svg = await asSvg(picture);
  const file = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  const page = document.title.split(" · ")[0].toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "picture";
  saveFile(format === "png" ? await asPng(file, svg) : file, `${name ?? page}.${format}`);
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-save]");
  if (!button) return;
  const status = button.parentElement.querySelector("[data-failed]");
  status.textContent = "";
  try {
    if (!(await isUpToDate())) throw new Error("The picture does not show the latest edits.");
    await save(button.closest(".figure") ?? document.querySelector("[data-picture]"), button.dataset);
  } catch {
    status.textContent = status.dataset.failed;
  }
});
