// The part of a page that polls the server to stay up to date, if the page has one.
import { errorMessage, GONE, NO_COOKIE } from "./request.js";
import { say } from "./texts.js";

const SHORTEST_TIMEOUT_MS = 4000;
const LONGEST_TIMEOUT_MS = 60000;
const TYPING_PAUSE_MS = 20000;

const live = document.getElementById("live");
// The form of an instructor's controls, or of a ballot, is around the live part.
const form = live?.closest("form");
let pollStartedAt = 0;
let timeout = SHORTEST_TIMEOUT_MS;
let wasRedirected = false;
let lastNewsAt = performance.now();
let isAwaitingReply = () => false;
let typedAt = -Infinity;

// The reply to an edit carries the live part's stamp. If that is current, no poll is needed yet.
export function noteStamp(stamp) {
  const shown = document.getElementById("stamp");
  if (!shown) return;
  lastNewsAt = stamp === shown.value ? performance.now() : -Infinity;
  // The pacing may change back before the next poll, which must still bring an update.
  if (stamp === shown.value) return;
  shown.value = "";
  live.dispatchEvent(new Event("outdated"));
}

export const shownStamp = () => document.getElementById("stamp")?.value;

// To poll while a reply is awaited would double the requests just when the server is behind.
export function skipPollsWhile(condition) {
  isAwaitingReply = condition;
}

// Whether the page is being left because the instructor has moved the class.
export const isBeingMoved = () => wasRedirected;

// To start again at each reply would cancel the page that is loading. A later poll does try again.
export function moveTo(address) {
  document.getElementById("stamp").value = ""; // in case the student stays, and the pacing changes back
  if (wasRedirected) return;
  wasRedirected = true;
  lastNewsAt = performance.now();
  location.assign(address);
}

// The listener is called when the live part has changed, or with true if its class or student is deleted.
export function onLiveUpdate(listener) {
  live?.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if ([200, GONE].includes(ctx.response?.status)) listener(ctx.response.status === GONE);
  });
}

function showConnection(ctx) {
  const status = ctx.response?.status;
  const banner = document.getElementById("offline");
  banner.hidden = status === 200 || status === 204;
  // What it shows has been deleted, and no later poll can bring it back.
  live.hidden ||= status === GONE;
  banner.querySelector("a")?.toggleAttribute("hidden", status !== NO_COOKIE);
  if (banner.hidden) return;
  const text = errorMessage(ctx) || say("out-of-date");
  // Setting the same text again would make a screen reader repeat it.
  if (banner.firstElementChild.textContent !== text) banner.firstElementChild.textContent = text;
}

live?.addEventListener("htmx:config:request", (event) => {
  const isOutdated = lastNewsAt === -Infinity;
  const canWait = performance.now() - lastNewsAt < live.dataset.quiet || isAwaitingReply();
  if (live.hidden || (canWait && !isOutdated)) {
    event.preventDefault();
  } else {
    lastNewsAt = performance.now();
  }
  // A lecture that starts now waits until the student has finished their sentence.
  const isTyping = document.activeElement.matches("textarea, input") && performance.now() - typedAt < TYPING_PAUSE_MS;
  if (isTyping) event.detail.ctx.request.body.set("typing", "");
});

addEventListener("input", ({ inputType }) => inputType && (typedAt = performance.now()));
addEventListener("compositionupdate", () => (typedAt = performance.now()));

// This is for an instructor's controls too, which must not wait long behind one that was lost.
(form ?? live)?.addEventListener("htmx:config:request", ({ detail }) => (detail.ctx.request.timeout = timeout));

live?.addEventListener("htmx:before:request", () => (pollStartedAt = performance.now()));

live?.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  wasRedirected ||= ctx.response.headers.has("HX-Redirect");
});

live?.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  // A lost poll is soon given up, and on a slow network the next one is given longer.
  const twiceAsLong = Math.round(2 * (performance.now() - pollStartedAt));
  timeout = Math.min(Math.max(twiceAsLong, SHORTEST_TIMEOUT_MS), LONGEST_TIMEOUT_MS);
  showConnection(ctx);
});

form?.addEventListener("htmx:finally:request", ({ target, detail: { ctx } }) => {
  if (target !== live) document.getElementById("unconfirmed").hidden = [200, 204].includes(ctx.response?.status);
});
