// A picture in another site's frame. The form holds its state, so nothing is stored here or on the server.
import "../activity/fine_steps.js";
import { form, isPreviewing, page, showServerValues, showValue } from "../activity/form.js";
import "../activity/handles.js";
import "../activity/markers.js";
import "../activity/tickets.js";
import "../page/copying.js";
import { request } from "../page/request.js";
import { waitForEditsWith } from "../page/up_to_date.js";
import "../save/main.js";

const FIT_POLL_MS = 700;
const unreachable = document.getElementById("unreachable");
let [queue, waiting, state] = [Promise.resolve(true), 0, form.elements.state.value];

// Each edit starts from the state that the one before it gave.
async function send(edit) {
  const onReply = ({ status, text }) => {
    if (status !== 200) return false;
    state = new DOMParser().parseFromString(text, "text/html").querySelector("[name=state]").value;
    return waiting === 1 && !isPreviewing();
  };
  const { status } = await request(page.address, { state, edit }, { target: form, onReply });
  waiting -= 1;
  unreachable.hidden = status === 200;
  if (!waiting && status === 200) onNewPicture();
  return status === 200;
}

function press(edit) {
  const [field, ...value] = edit.split("=");
  if (field) showValue(field, value.join("="));
  waiting += 1;
  queue = queue.then(() => send(edit));
}

function onNewPicture() {
  showServerValues([]);
  form.dispatchEvent(new Event("sheet"));
  if (form.querySelector("[data-busy]")) setTimeout(page.refresh, FIT_POLL_MS);
}

Object.assign(page, {
  address: location.pathname,
  press,
  refresh: () => press(""),
  settled: () => queue,
  values: () => ({ state }),
});
waitForEditsWith(page.settled);
document.documentElement.classList.add("scripted");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.value) press(event.submitter.value);
});
form.addEventListener("change", ({ target }) => press(`${target.name}=${target.value}`));
onNewPicture();
