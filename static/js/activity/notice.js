// The notice that tells the student when something has not been saved, or not been judged.
const notice = document.getElementById("notice");
const link = notice.querySelector("a");
const keepButton = notice.querySelector("[data-choice=keep]");
const discardButton = notice.querySelector("[data-choice=discard]");

// `address` is that of another page, if the notice is about one.
export function showNotice(text, { canKeep = false, canDiscard = false, address = "" } = {}) {
  // Setting the same text again would make a screen reader repeat it.
  if (notice.firstElementChild.textContent !== text) notice.firstElementChild.textContent = text;
  notice.hidden = !text;
  link.hidden = !address;
  link.href = address;
  keepButton.hidden = !canKeep;
  discardButton.hidden = !canDiscard;
}

export function onNoticeChoice({ keep, discard }) {
  keepButton.addEventListener("click", keep);
  discardButton.addEventListener("click", discard);
}
