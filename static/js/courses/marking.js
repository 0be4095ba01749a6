// Marking by keyboard. Each control names its key in `data-key`.
const SHORTEST_READING_MS = 1000;

const shownAt = performance.now();
const form = document.getElementById("marking");
const comment = form.elements.comment;
let isLeaving = false;

form.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target === comment) {
    if (event.key === "Escape") form.focus();
    return;
  }
  const control = [...form.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === event.key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  // A key that is held down must not mark answers that nobody has read.
  if (event.repeat) return;
  if (control === comment) {
    comment.focus();
    comment.setSelectionRange(comment.value.length, comment.value.length);
  } else {
    control.click();
  }
});

// The second half of a double click may land on any mark of the next answer, which nobody has read.
form.addEventListener("submit", (event) => {
  if (event.submitter?.name === "level" && performance.now() - shownAt < SHORTEST_READING_MS) {
    event.preventDefault();
    document.getElementById("too-soon").hidden = false;
  } else {
    isLeaving = true;
  }
});

addEventListener("beforeunload", (event) => {
  if (!isLeaving && comment.value !== comment.defaultValue) event.preventDefault();
});

// The keys work only while the focus is inside the form.
form.focus({ preventScroll: true });
