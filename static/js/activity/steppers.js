// A stepper that is pressed again before the reply goes on from the value on screen. The server
// lists the values, so this only counts places along that list.
import { form } from "./form.js";

function stepFromValueOnScreen(button) {
  const stepper = button.closest("[data-stops]");
  const input = stepper.querySelector("input");
  const stops = stepper.dataset.stops.split(" ");
  const index = stops.indexOf(input.value);
  if (index < 0) return;
  const stride = (stops.length - 1) / button.dataset.divisions;
  const division = button.dataset.step > 0 ? Math.floor(index / stride) + 1 : Math.ceil(index / stride) - 1;
  button.value = `${input.name}=${stops[division * stride] ?? input.value}`;
}

form.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (button) stepFromValueOnScreen(button);
});
