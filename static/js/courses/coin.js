// Randomized response: the coin is flipped here, and only the reply that it gives is sent.
import { recall, remember } from "../page/tab_storage.js";

const flipped = new Map();

function flip(survey) {
  const [draw] = crypto.getRandomValues(new Uint32Array(1));
  return draw % Number(survey.dataset.sides) < Number(survey.dataset.truthful) ? "truth" : "lie";
}

const keyOf = (survey) => `coin ${survey.dataset.survey} ${survey.closest("form").elements.owner.value}`;

// A reply that is sent again uses the same coin, because several coins would give the truth away.
function coinFor(survey) {
  const key = keyOf(survey);
  flipped.set(key, recall(key) ?? flipped.get(key) ?? flip(survey));
  remember(key, flipped.get(key));
  return flipped.get(key);
}

document.addEventListener("click", (event) => {
  const answer = event.target.closest("[data-truth]");
  if (!answer) return;
  const survey = answer.closest("[data-survey]");
  const saysYes = (answer.dataset.truth === "yes") === (coinFor(survey) === "truth");
  // Safari before 16 has no requestSubmit().
  survey.querySelector(`[name=reply][value=${saysYes ? "yes" : "no"}]`).click();
});

// The styles then show what the coin chose, if it was flipped on this page for the survey on screen.
new MutationObserver(() => {
  const survey = document.querySelector("[data-survey]");
  document.body.dataset.coin = (survey && flipped.get(keyOf(survey))) ?? "";
}).observe(document.getElementById("live"), { subtree: true, childList: true, attributes: true });
