// The first script. On the change under review, it paints the first file before it asks for the other scripts.

import { getHTML, prefetched } from "./server.js";
import * as settings from "./settings.js";

if (location.hash === "#/diff") {
  prefetched.diff = getHTML("diff", settings.forServer());
  const [{ value: html }] = await Promise.allSettled([prefetched.diff]); // The pane says what has failed.
  document.body.dataset.view = "diff";
  document.getElementById("shown").innerHTML = html ?? "";
  if (!document.hidden) await new Promise(requestAnimationFrame);
}
document.head.append(document.getElementById("scripts").content);
import("./main.js");
