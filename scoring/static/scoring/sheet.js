import "./drafts.js";
import "./highlight.js";

document.addEventListener("click", (event) => event.target.closest("[data-print]") && window.print());
// A sheet asks for news only while someone is looking.
document.addEventListener("htmx:beforeRequest", (event) => document.hidden && event.target.id === "sheet" && event.preventDefault());
