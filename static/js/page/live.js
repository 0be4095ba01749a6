// The part of a page that polls the server to stay up to date, if the page has one.
const live = document.getElementById("live");
let lastNewsAt = Date.now();
let isAwaitingReply = () => false;

// The reply to an edit carries the live part's stamp. If that is current, no poll is needed yet.
export function noteStamp(stamp) {
  lastNewsAt = stamp === document.getElementById("stamp")?.value ? Date.now() : 0;
}

// To poll while a reply is awaited would double the requests just when the server is behind.
export function skipPollsWhile(condition) {
  isAwaitingReply = condition;
}

export function onLiveUpdate(listener) {
  live?.addEventListener("htmx:after:swap", listener);
}

// The application's errors are plain text. A proxy answers with an HTML page of its own.
export function errorMessage({ response, text }) {
  return response?.headers.get("Content-Type")?.startsWith("text/plain") ? text : "";
}

function showConnection(ctx) {
  const status = ctx.response?.status;
  const banner = document.getElementById("offline");
  banner.hidden = status === 200 || status === 204;
  banner.querySelector("a")?.toggleAttribute("hidden", status !== 403);
  if (banner.hidden) return;
  const text = errorMessage(ctx) || "The server cannot be reached, so this page may be out of date.";
  // Setting the same text again would make a screen reader repeat it.
  if (banner.firstElementChild.textContent !== text) banner.firstElementChild.textContent = text;
}

live?.addEventListener("htmx:config:request", (event) => {
  if (Date.now() - lastNewsAt < live.dataset.quiet || isAwaitingReply()) event.preventDefault();
  else lastNewsAt = Date.now();
});

live?.addEventListener("htmx:finally:request", ({ detail }) => showConnection(detail.ctx));
