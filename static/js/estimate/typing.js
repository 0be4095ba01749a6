// What was pasted, and what was corrected in the grid, outlast a new reading, a reload and Back.
const KEY = `${location.pathname} typing`;
const kept = { pastes: {}, corrections: {} };

// The storage may be blocked or full. The page then works without it.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

const cells = () => [...document.querySelectorAll("#reading .counts input")];

// A correction is for one cell as it was read. It is not carried to another matrix or list.
function keyOf(cell) {
  const sameKind = cells().filter((each) => each.name === "name" || each.name === cell.name);
  return JSON.stringify([cell.id, ...sameKind.map((each) => each.defaultValue)]);
}

export function restoreCorrections() {
  for (const cell of Object.keys(kept.corrections).length ? cells() : []) {
    const text = kept.corrections[keyOf(cell)];
    if (text === undefined) continue;
    cell.value = text;
    cell.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

export function keepTyping(form) {
  const boxes = [...form.querySelectorAll("textarea")];
  const [{ type }] = performance.getEntriesByType("navigation");
  // A link to the page starts afresh.
  if (type !== "navigate") Object.assign(kept, withStorage((storage) => JSON.parse(storage.getItem(KEY))));
  for (const box of boxes) box.value = kept.pastes[box.name] ?? box.value;
  restoreCorrections();

  const store = () => withStorage((storage) => storage.setItem(KEY, JSON.stringify(kept)));
  store();
  document.addEventListener("input", ({ target }) => {
    if (boxes.includes(target)) kept.pastes[target.name] = target.value;
    if (cells().includes(target)) kept.corrections[keyOf(target)] = target.value;
    store();
  });
}
