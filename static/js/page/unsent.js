// The edits that the server has not confirmed. Every tab shares them, and they outlast the tab.
// Each has a key of its own and never changes its value, so any tab may send it, any number of times.
const PREFIX = `${document.documentElement.dataset.cookieUrl} edit `;
const SEQUENCE_KEY = `${document.documentElement.dataset.cookieUrl} sequence`;

// What the browser would not store, because its storage is full or blocked.
const onlyInMemory = new Map();
let lastSequence = 0;

const keyOf = (edit) => `${PREFIX}${edit.tab} ${edit.sequence}`;

// Returns undefined if the storage refuses.
function withStorage(use) {
  try {
    return use(localStorage) ?? null;
  } catch {
    return undefined;
  }
}

// Oldest first. One that has a `refusal` is not sent again, and waits for the student to deal with it.
export function unsentEdits() {
  const entries = withStorage(Object.entries) ?? [];
  const stored = entries.filter(([key]) => key.startsWith(PREFIX)).map(([, text]) => JSON.parse(text));
  return [...stored, ...onlyInMemory.values()].sort((one, other) => one.sequence - other.sequence);
}

export function nextSequence() {
  lastSequence = 1 + Math.max(lastSequence, Number(withStorage((storage) => storage.getItem(SEQUENCE_KEY) ?? 0) ?? 0));
  withStorage((storage) => storage.setItem(SEQUENCE_KEY, lastSequence));
  return lastSequence;
}

export function keep(edit) {
  forget([edit]);
  const result = withStorage((storage) => storage.setItem(keyOf(edit), JSON.stringify(edit)));
  if (result === undefined) onlyInMemory.set(keyOf(edit), edit);
}

export function forget(edits) {
  for (const key of edits.map(keyOf)) {
    onlyInMemory.delete(key);
    withStorage((storage) => storage.removeItem(key));
  }
}

export const wouldBeLostOnLeaving = () => onlyInMemory.size > 0;
export const isForPage = (page) => (edit) => edit.address === page.address && edit.owner === page.owner;
