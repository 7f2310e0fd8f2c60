import "./drafts.js";
import "./highlight.js";

document.addEventListener("click", (event) => event.target.closest("[data-print]") && window.print());
