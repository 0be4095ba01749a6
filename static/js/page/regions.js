// The server leaves out what is inside a region if the page already shows that version of it.

const versionsIn = (root, selector) => [...root.querySelectorAll(selector)].map(({ dataset }) => dataset.region);

export const shownVersions = (root) => versionsIn(root, "[data-region]").join(" ");

// False if the reply leaves out a region that the page has changed since it asked.
export function canShow(reply, root) {
  const shown = versionsIn(root, "[data-region]");
  return versionsIn(reply, "[data-unchanged]").every((version) => shown.includes(version));
}

// The regions around this node no longer hold what the server sent, so it must send them again.
export function forgetRegionsAround(node) {
  const element = node instanceof Element ? node : node?.parentElement;
  for (let region; (region = element?.closest("[data-region]")); ) delete region.dataset.region;
}
