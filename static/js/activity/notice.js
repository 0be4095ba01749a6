// The notice that tells the student when something has not been saved.
const notice = document.getElementById("notice");
const keepButton = notice.querySelector("[data-draft=keep]");
const discardButton = notice.querySelector("[data-draft=drop]");

export function showNotice(text, { canKeep = false, canDiscard = false } = {}) {
  // Setting the same text again would make a screen reader repeat it.
  if (notice.firstElementChild.textContent !== text) notice.firstElementChild.textContent = text;
  notice.hidden = !text;
  keepButton.hidden = !canKeep;
  discardButton.hidden = !canDiscard;
}

export function onDraftChoice({ keep, discard }) {
  keepButton.addEventListener("click", keep);
  discardButton.addEventListener("click", discard);
}
