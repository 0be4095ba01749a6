// Another language needs a new page. The chosen files wait for it in the browser, and are then deleted.
import { recall, remember } from "../page/tab_storage.js";
import { say } from "../page/texts.js";

const NAME = "carried files";
export const wasCarried = Boolean(recall(NAME));
remember(NAME, null);

// The tab's own storage is too small for a file.
function inStore(act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
    opening.onerror = reject;
    opening.onsuccess = () => resolve(opening.result);
  }).then((database) => new Promise((resolve, reject) => {
    const transaction = database.transaction(NAME, "readwrite");
    const request = act(transaction.objectStore(NAME));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = reject;
  }).finally(() => database.close()));
}

// Whether the page may be left.
export async function carryFiles(form) {
  const chosen = [...form.querySelectorAll("[type=file]")].filter(({ files }) => files.length);
  remember(NAME, true);
  if (!chosen.length) return true;
  try {
    if (!recall(NAME)) throw new Error("The next page would not look for the files.");
    const copies = await Promise.all(chosen.map(async ({ id, files: [file] }) => [id, file.name, await file.arrayBuffer()]));
    await inStore((store) => store.put(copies, NAME));
    return true;
  } catch {
    if (confirm(say("files-not-kept"))) return true;
    remember(NAME, null);
    return false;
  }
}

export async function restoreFiles() {
  try {
    const copies = wasCarried ? await inStore((store) => store.get(NAME)) : [];
    indexedDB.deleteDatabase(NAME); // also what a page that never arrived has left
    for (const [id, name, bytes] of copies ?? []) {
      const transfer = new DataTransfer();
      transfer.items.add(new File([bytes], name));
      document.getElementById(id).files = transfer.files;
    }
  } catch {
    // Where the storage is blocked, nothing was put into it.
  }
}
