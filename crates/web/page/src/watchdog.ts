// Notices that the main script never ran. The build writes this into `index.html` itself, so it runs
// even when no other file can be had.

import { recover } from "./browser/recovery";

// By this event, a deferred script has either run or failed.
document.addEventListener("DOMContentLoaded", () => {
  if (!document.documentElement.hasAttribute("data-script-ran")) {
    recover("its script is missing or damaged, or this browser is too old for it");
  }
});
