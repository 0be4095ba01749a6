// A page must not outlast its person's sign-out, in another tab or behind Back. It shows names and
// scores, and may hold a resume code. The server changes a cookie to say that this has happened.
const LOOK_EVERY_MS = 500;

const name = document.documentElement.dataset.handover;
const current = () => document.cookie.split("; ").find((each) => each.startsWith(`${name}=`));
const atStart = current();
let isLeaving = false;

function look() {
  // A cookie that is only missing is no sign-out, and the page may be the way back.
  if (isLeaving || [undefined, atStart].includes(current())) return;
  isLeaving = true;
  document.body.style.display = "none";
  location.replace(location.pathname + location.search);
}

setInterval(look, LOOK_EVERY_MS);
addEventListener("pageshow", look);
document.addEventListener("visibilitychange", look);
