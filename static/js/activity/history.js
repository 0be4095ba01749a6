// Each beat has an entry in the browser's history, so that its Back button goes back one beat.
import { press } from "./editing.js";
import { form } from "./form.js";

let wanted; // the beat that was last asked for

// The server may show another beat than the entry has, after a link, an Undo or another tab's edit.
function noteShownBeat() {
  const beat = form.querySelector("[data-beat]")?.dataset.beat;
  if (beat !== wanted) history.replaceState({ ...history.state, beat }, "");
  wanted = beat;
}

form.addEventListener("submit", ({ submitter }) => {
  const [field, beat] = (submitter?.dataset.then ?? submitter?.value)?.split("=") ?? [];
  if (field !== "beat" || beat === wanted) return;
  if (beat === history.state?.previous && history.state.beat === wanted) history.back();
  else history.pushState({ beat, previous: wanted }, "");
  wanted = beat;
});

addEventListener("popstate", ({ state }) => {
  if (!state?.beat || state.beat === wanted) return;
  wanted = state.beat;
  press(`beat=${wanted}`);
});

form.addEventListener("sheet", noteShownBeat);
noteShownBeat();
