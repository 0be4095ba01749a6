// The server leaves out what is inside a region if the page already shows that version of it.

const LEFT_OUT = /data-region="(\w+)" data-unchanged/g;

const versionsIn = (root) => [...root.querySelectorAll("[data-region]")].map(({ dataset }) => dataset.region);

export const shownVersions = (root) => versionsIn(root).join(" ");

// False if the reply's text leaves out a region that the page has changed since it asked.
export function canShow(text, root) {
  const shown = versionsIn(root);
  return [...text.matchAll(LEFT_OUT)].every(([, version]) => shown.includes(version));
}

// The regions around this node no longer hold what the server sent, so it must send them again.
export function forgetRegionsAround(node) {
  const element = node instanceof Element ? node : node?.parentElement;
  for (let region; (region = element?.closest("[data-region]")); ) delete region.dataset.region;
}
