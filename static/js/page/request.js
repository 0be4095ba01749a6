// Requests that are safe to repeat, on a network that may be slow or may lose them.
import htmx from "../../vendor/htmx.esm.min.js";
import "./texts.js";

export const NO_COOKIE = 403;
export const GONE = 410;
const REPEAT_AFTER_MS = 3000;
const NO_REPLY = { status: 0, text: "", message: "" };

// The application's errors are plain text. A proxy answers with an HTML page of its own.
export function errorMessage({ response, text }) {
  return response?.headers.get("Content-Type")?.startsWith("text/plain") ? text : "";
}

// A slow reply and a lost request look the same. So the first request is left until htmx gives up,
// copies are tried beside it, and the first whole reply is taken.
async function fetchWithCopies(address, options, onSlow) {
  const first = new AbortController();
  let copy, timer;
  async function fetchWhole({ signal }) {
    const response = await fetch(address, { ...options, signal });
    const text = await response.text();
    return { status: response.status, headers: response.headers, text: () => text };
  }
  try {
    return await new Promise((resolve, reject) => {
      fetchWhole(first).then(resolve, reject);
      options.signal.addEventListener("abort", reject);
      timer = setInterval(() => {
        onSlow?.();
        copy?.abort();
        copy = new AbortController();
        fetchWhole(copy).then(resolve, () => {});
      }, REPEAT_AFTER_MS);
    });
  } finally {
    clearInterval(timer);
    first.abort();
    copy?.abort();
  }
}

// Returns the reply, whose status is 0 if none came. It is morphed into `target` if `onReply` returns true.
export async function request(address, values, { target, onReply, onSlow } = {}) {
  let reply = NO_REPLY;
  // htmx runs one request at a time for each element, so each request has an element of its own.
  const source = document.body.appendChild(document.createElement("template"));
  source.addEventListener("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    reply = { status: ctx.response.status, text: ctx.text, movedTo: ctx.hx.redirect, message: errorMessage(ctx) };
    if (!onReply?.(reply)) event.preventDefault();
  });
  const fetch = (url, options) => fetchWithCopies(url, options, onSlow);
  await htmx.ajax(values ? "POST" : "GET", address, { source, values, target, fetch, swap: "innerMorph" });
  source.remove();
  return reply;
}
