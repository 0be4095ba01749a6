// Draw a part of the page again as plain SVG shapes, which need no style sheet and open in any editor.
const LEFT_OUT = `.unseen, .save-menu, .stage-heading, .figure-buttons, .chips, .slider-value u, .split, .setting, .error,
  .typed > summary:not(.slider-value), select, button:not(.marker, .term), .handle > :not(line),
  .slider > .track, .figure-slider > .track, .town, defs, pattern, title`;
const PAINT = ["fill", "fill-rule", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin", "stroke-dasharray"];
const LENGTHS = ["x", "y", "width", "height", "x1", "y1", "x2", "y2", "cx", "cy"];
const SIDES = { Top: [0, 0, 1, 0], Right: [1, 0, 1, 1], Bottom: [0, 1, 1, 1], Left: [0, 0, 0, 1] };

const short = (value) => (typeof value === "number" ? Number(value.toFixed(3)) : value);

export function shape(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, short(value));
  element.append(...children);
  return element;
}

// Editors know fewer ways to write a colour than browsers do.
function portable(value) {
  const mixed = value.match(/^color\(srgb (\S+) (\S+) (\S+)\)/);
  if (mixed) return `rgb(${mixed.slice(1).map((part) => Math.round(255 * part)).join()})`;
  return value === "rgba(0, 0, 0, 0)" ? "none" : value.replace(/^url\(.*#([\w-]+).*/, "url(#$1)").replaceAll("px", "");
}

const paintOf = (style) => Object.fromEntries(PAINT.map((name) => [name, portable(style.getPropertyValue(name))]));
const fontOf = (style) => ({ "font-size": parseFloat(style.fontSize), "font-weight": style.fontWeight });

// A stroke that keeps its width while its path is stretched becomes a plain stroke on a stretched path.
function stretched(outline, { a, d, e, f }) {
  return outline.replace(/([a-y])([^a-z]*)/gi, (_all, command, numbers) => {
    const moved = numbers.match(/-?(\d+\.?\d*|\.\d+)/g).map((value, place) => {
      const isDown = /v/i.test(command) || (!/h/i.test(command) && place % 2);
      return short(value * (isDown ? d : a) + (/[A-Z]/.test(command) ? (isDown ? f : e) : 0));
    });
    return command + moved.join(" ");
  });
}

function svgText(element, style, transform) {
  const { x, y } = element.getStartPositionOfChar(0);
  const shift = { start: 0, middle: 0.5, end: 1 }[style.textAnchor] * element.getComputedTextLength();
  const drop = style.dominantBaseline === "central" ? 0.35 * parseFloat(style.fontSize) : 0;
  const place = { x: x + shift, y: drop ? element.y.baseVal[0].value + drop : y, transform, "text-anchor": style.textAnchor };
  const text = (paint) => shape("text", { ...place, ...fontOf(style), ...paint }, element.textContent.trim());
  return [...(style.stroke === "none" ? [] : [text(paintOf(style))]), text({ fill: portable(style.fill) })];
}

function svgShapes(element, style) {
  const matrix = element.getScreenCTM();
  const transform = `matrix(${[..."abcdef"].map((part) => Number(matrix[part].toFixed(5))).join(" ")})`;
  if (element.matches("text")) return element.getNumberOfChars() ? svgText(element, style, transform) : [];
  const drawn = shape(element.localName, { ...paintOf(style), transform });
  for (const name of LENGTHS.filter((each) => element[each])) drawn.setAttribute(name, short(element[name].baseVal.value));
  for (const name of ["d", "href"].filter((each) => element.hasAttribute(each))) drawn.setAttribute(name, element.getAttribute(name));
  if (element.matches("circle")) drawn.setAttribute("r", element.getBBox().width / 2);
  if (element.matches("rect")) drawn.setAttribute("rx", parseFloat(style.rx) || 0);
  if (style.vectorEffect === "non-scaling-stroke") {
    drawn.setAttribute("d", stretched(element.getAttribute("d"), matrix));
    drawn.removeAttribute("transform");
  }
  return [drawn];
}

function boxShapes(style, { x, y, width, height }) {
  const radius = style.borderTopLeftRadius;
  const rx = Math.min(parseFloat(radius) * (radius.endsWith("%") ? width / 100 : 1), width / 2, height / 2);
  const strokeOf = (side) => ({ stroke: portable(style[`border${side}Color`]), "stroke-width": parseFloat(style[`border${side}Width`]) });
  const borders = Object.keys(SIDES).filter((side) => strokeOf(side)["stroke-width"]);
  const fill = portable(style.backgroundColor);
  if (borders.length === 4) return [shape("rect", { x, y, width, height, rx, fill, ...strokeOf("Top") })];
  const lines = borders.map((side) => {
    const [x1, y1, x2, y2] = SIDES[side].map((share, place) => (place % 2 ? y + share * height : x + share * width));
    return shape("line", { x1, y1, x2, y2, ...strokeOf(side) });
  });
  return fill === "none" ? lines : [shape("rect", { x, y, width, height, rx, fill }), ...lines];
}

// One text for each line into which the browser has broken it.
function htmlText(node, style) {
  const [lines, range] = [new Map(), document.createRange()];
  for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const [box] = range.getClientRects();
    if (box) lines.set(box.bottom, [...(lines.get(box.bottom) ?? []), { word, box }]);
  }
  return [...lines.values()].map((words) => {
    const x = Math.min(...words.map(({ box }) => box.left));
    const y = words[0].box.bottom - 0.28 * words[0].box.height;
    return shape("text", { x, y, ...fontOf(style), fill: portable(style.color) }, words.map(({ word }) => word).join(" "));
  });
}

// The styles cut a split marker's two colours to a circle, and may put a letter on it.
function insideMarker(disc, { x, y, width }) {
  const [style, id, r] = [getComputedStyle(disc, "::after"), `round-${disc.parentElement.id}`, width / 2];
  const place = { x: x + r, y: y + r, dy: "0.35em", "text-anchor": "middle" };
  return [
    shape("clipPath", { id }, shape("circle", { cx: x + r, cy: y + r, r })),
    shape("g", { "clip-path": `url(#${id})` }, ...contentsOf(disc)),
    shape("text", { ...place, ...fontOf(style), fill: portable(style.color) }, style.content.match(/^"(.+)"$/)?.[1] ?? ""),
  ];
}

function shapesOf(element) {
  const style = getComputedStyle(element);
  if (element.matches(LEFT_OUT) || style.display === "none" || style.visibility === "hidden") return [];
  const box = element.getBoundingClientRect();
  const shapes = element instanceof SVGElement
    ? element.matches("svg, g") ? contentsOf(element) : svgShapes(element, style)
    : [...boxShapes(style, box), ...(element.matches(".disc") ? insideMarker(element, box) : contentsOf(element))];
  return style.opacity === "1" ? shapes : [shape("g", { opacity: style.opacity }, ...shapes)];
}

function contentsOf(element) {
  return [...element.childNodes].flatMap((node) => {
    if (node instanceof Element) return shapesOf(node);
    return node instanceof Text ? htmlText(node, getComputedStyle(element)) : [];
  });
}

function definition(original) {
  const copy = original.cloneNode(true);
  [...copy.children].forEach((child, place) => child.setAttribute("fill", portable(getComputedStyle(original.children[place]).fill)));
  return copy;
}

// Its coordinates are the window's.
export function flatten(picture) {
  const definitions = [...picture.querySelectorAll("pattern, defs > path")].map(definition);
  return shape("g", {}, shape("defs", {}, ...definitions), ...contentsOf(picture));
}
