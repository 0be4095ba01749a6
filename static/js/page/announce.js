// Tell a screen reader what has just happened.
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}
