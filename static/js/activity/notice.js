// The notice that tells the student when something has not been saved, or not been judged.
const notice = document.getElementById("notice");
const link = notice.querySelector("a");
const keepButton = notice.querySelector("[data-choice=keep]");
const discardButton = notice.querySelector("[data-choice=discard]");

// `address` is that of another page, if the notice is about one. `control` is kept in view above it.
export function showNotice(text, { canKeep = false, canDiscard = false, address = "", control } = {}) {
  // Setting the same text again would make a screen reader repeat it.
  const isNew = notice.firstElementChild.textContent !== text;
  if (isNew) notice.firstElementChild.textContent = text;
  notice.hidden = !text;
  link.hidden = !address;
  link.href = address;
  keepButton.hidden = !canKeep;
  discardButton.hidden = !canDiscard;
  const inUse = control ?? document.activeElement.closest("input, textarea");
  if (isNew && text) inUse?.scrollIntoView({ block: "nearest" });
}

export function onNoticeChoice({ keep, discard }) {
  keepButton.addEventListener("click", keep);
  discardButton.addEventListener("click", discard);
}
