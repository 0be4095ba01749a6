// Make sure that the student notices what a reply has changed.
import { announce } from "../page/texts.js";
import { findAll, form, sheet, TEXT_INPUTS } from "./form.js";

let sectionsBefore = new Set();
let linesBefore = new Set();
let pictureBefore = new Set();
let hadFocus = false;
let viewBefore = sheet().dataset.view;

const sections = () => findAll("[data-appears]");
const spokenLines = () =>
  findAll("[data-announce], [data-appears=''], .note").filter((line) => !line.closest("[hidden]"));
// A line that is laid out differently, but says the same, is not news.
const wording = (line) => line.textContent.trim().split(/\s+/).join(" ");
const captions = () => findAll("[data-picture] .figure-caption").map(wording);
const descriptions = () =>
  findAll("[data-picture] [role=img]").filter((each) => !each.closest("[hidden]")).map((each) => each.getAttribute("aria-label"));
const keyOf = (line) => line.id + wording(line);

export function rememberSections() {
  hadFocus = form.contains(document.activeElement);
  sectionsBefore = new Set(sections().map((section) => section.id));
}

export function rememberLines() {
  pictureBefore = new Set([...captions(), ...descriptions()]);
  linesBefore = new Set(spokenLines().map(keyOf));
}

// A section that has just appeared, or else a new note on the field being typed in or on the beat's question.
export function scrollToNews() {
  const newSection = sections().findLast((section) => !sectionsBefore.has(section.id));
  const focused = document.activeElement;
  const isTyping = focused.matches(TEXT_INPUTS);
  const note = isTyping ? document.getElementById(`note-${focused.name}`) : findAll(".feedback .note").at(0);
  const newNote = note?.textContent && !linesBefore.has(keyOf(note)) ? note : null;
  // Above a keyboard there is room for the note alone.
  const newFeedback = isTyping ? newNote : newNote?.closest(".feedback");
  (newSection ?? newFeedback)?.scrollIntoView({ block: "nearest" });
}

// A button that has done its work is taken away. The focus goes on to Continue, or else to the feedback.
function keepFocus() {
  if (!hadFocus || form.contains(document.activeElement)) return;
  const next = form.querySelector("#continue") ?? form.querySelector("#audit[tabindex]") ?? document.getElementById("title");
  next?.focus({ preventScroll: true });
}

// Another beat, or the other layout, is like a new page. Undo keeps the focus, so that it can be repeated.
form.addEventListener("sheet", () => {
  if (sheet().dataset.view === viewBefore) return keepFocus();
  viewBefore = sheet().dataset.view;
  // A handle's controls that stayed unfolded would push the feedback off a phone's screen.
  for (const fold of findAll("details.typed, details.split, details.task-menu")) fold.open = false;
  rememberSections();
  scrollTo(0, 0);
  if (document.activeElement.id !== "undo") document.getElementById("title").focus({ preventScroll: true });
});

// A caption is shorter than the descriptions, so it is preferred. A new screen is read from its heading.
function newsOfPicture() {
  const [caption, described] = [captions(), descriptions()].map((all) => all.filter((each) => !pictureBefore.has(each)));
  if (document.activeElement.id === "title") return [];
  return caption.length ? caption : described;
}

export function announceNews() {
  const news = [...spokenLines().filter((line) => !linesBefore.has(keyOf(line))).map(wording), ...newsOfPicture()];
  rememberLines();
  if (news.length) announce(news.join(" "));
}
