// The one script of every page, which scripts/bundle joins with all the others. A page names its
// parts with the macro in templates/web/components/scripts.html, and the other parts never run.
import "../vendor/htmx.esm.min.js";

const PARTS = {
  page: () => import("./page/main.js"),
  activity: () => import("./activity/main.js"),
  crowd: () => import("./activity/crowd.js"),
  embed: () => import("./embed/main.js"),
  estimate: () => import("./estimate/main.js"),
  "signed-in": () => import("./signing/watch.js"),
  "sign-out": () => import("./signing/unsent.js"),
  coin: () => import("./courses/coin.js"),
  editor: () => import("./courses/editor.js"),
  homework: () => import("./courses/homework.js"),
  marking: () => import("./courses/marking.js"),
  projector: () => import("./courses/projector.js"),
  "unsent-vote": () => import("./courses/unsent_vote.js"),
};

for (const { dataset } of document.querySelectorAll("script[data-part]")) PARTS[dataset.part]();
