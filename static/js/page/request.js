// Requests that are safe to repeat, on a network that may be slow or may lose them.
export const NO_COOKIE = 403;
export const GONE = 410;
const REPEAT_AFTER_MS = 3000;
const GIVE_UP_AFTER_MS = 60000;
const NO_REPLY = { status: 0, text: "", message: "" };

// The application's errors are plain text. A proxy answers with an HTML page of its own.
export function errorMessage({ response, text }) {
  return response?.headers.get("Content-Type")?.startsWith("text/plain") ? text : "";
}

async function fetchText(address, body, signal) {
  const options = { method: body ? "POST" : "GET", body, signal, headers: { "HX-Request": "true" } };
  const response = await fetch(address, options);
  const text = await response.text();
  const movedTo = response.headers.get("HX-Redirect");
  return { status: response.status, text, movedTo, message: errorMessage({ response, text }) };
}

// A slow reply and a lost request look the same. So the first request is given a long time, copies
// are tried beside it, and the first reply is taken. The status is 0 if none comes.
export async function request(address, body, onSlow) {
  const first = new AbortController();
  let copy, repeatTimer, giveUpTimer;
  const reply = await new Promise((resolve) => {
    fetchText(address, body, first.signal).then(resolve, () => resolve(NO_REPLY));
    giveUpTimer = setTimeout(() => resolve(NO_REPLY), GIVE_UP_AFTER_MS);
    repeatTimer = setInterval(() => {
      onSlow?.();
      copy?.abort();
      copy = new AbortController();
      fetchText(address, body, copy.signal).then(resolve, () => {});
    }, REPEAT_AFTER_MS);
  });
  clearInterval(repeatTimer);
  clearTimeout(giveUpTimer);
  first.abort();
  copy?.abort();
  return reply;
}
