// A link that is copied, or a picture that is saved, must show every edit that has been made.
export let isUpToDate = async () => true;

// A page with edits gives a function that waits for them, and says whether they have arrived.
export function waitForEditsWith(wait) {
  isUpToDate = wait;
}
