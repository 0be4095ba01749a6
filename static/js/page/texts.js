// What scripts say. The page brings it, in its own language.
const blocks = [...document.querySelectorAll("script[data-part]")];
const texts = Object.assign({}, ...blocks.map((block) => JSON.parse(block.textContent)));

export const say = (id, values = {}) => texts[id].replace(/\{(\w+)\}/g, (_, name) => values[name]);

// Tell a screen reader what has just happened.
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

// Replies are put into this page, so they must be in its language, whatever another tab has chosen since.
export const LANGUAGE_HEADER = { "Page-Language": document.documentElement.lang };
document.addEventListener("htmx:config:request", ({ detail }) => Object.assign(detail.ctx.request.headers, LANGUAGE_HEADER));
