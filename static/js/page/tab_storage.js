// What is kept for this tab alone. The storage may be blocked or full, and pages then work without it.
export function remember(key, value) {
  try {
    if (value === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It lasts until the page is left.
  }
}

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

// The next person at the computer must not find it. A sign-out changes this cookie, in any tab.
const handover = String(document.cookie.match(/handover-[^;]+/g));
if ((recall("handover") ?? handover) !== handover) sessionStorage.clear();
remember("handover", handover);
