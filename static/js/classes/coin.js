// Randomized response: the coin is flipped here, and only the reply that it gives is sent.
const flipped = new Map();

function flip(survey) {
  const [draw] = crypto.getRandomValues(new Uint32Array(1));
  return draw % Number(survey.dataset.sides) < Number(survey.dataset.truthful) ? "truth" : "lie";
}

// A reply that is sent again uses the same coin, because several coins would give the truth away.
function coinFor(survey) {
  const key = `coin ${survey.dataset.survey} ${survey.closest("form").elements.owner.value}`;
  if (!flipped.has(key)) flipped.set(key, flip(survey));
  try {
    flipped.set(key, sessionStorage.getItem(key) ?? flipped.get(key));
    sessionStorage.setItem(key, flipped.get(key));
  } catch {
    // With storage blocked, the coin lasts only until the page is left.
  }
  return flipped.get(key);
}

document.addEventListener("click", (event) => {
  const answer = event.target.closest("[data-truth]");
  if (!answer) return;
  const survey = answer.closest("[data-survey]");
  const coin = coinFor(survey);
  const saysYes = (answer.dataset.truth === "yes") === (coin === "truth");
  document.body.dataset.coin = coin;
  answer.form.requestSubmit(survey.querySelector(`[name=reply][value=${saysYes ? "yes" : "no"}]`));
});
