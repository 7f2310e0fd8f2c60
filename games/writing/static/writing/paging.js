// Nobody scrolls a projector or a reveal: a text too long for its card gets smaller type, then turns its own pages.
const TEXTS = ".theatre :is(.jury, .result-texts, .best-texts) .written, .reveal-words .written";
const SMALLEST_REM = 0.9,
  LETTERS_A_SECOND = 22,
  SHORTEST_PAGE_MS = 2000;
const timers = new Map();
const pixels = (element, property) => Number.parseFloat(getComputedStyle(element)[property]);
// Letters reach a little past their line, which `scrollHeight` counts.
const linesOf = (text) => Math.round(text.scrollHeight / pixels(text, "lineHeight"));
const roomOf = (text) => Math.floor((text.clientHeight + 1) / pixels(text, "lineHeight"));
const overflows = (text) => text.scrollHeight > text.clientHeight && linesOf(text) > roomOf(text);
const cardOf = (text) => text.closest(".sheet, .reveal-text");

function fit(text) {
  clearTimeout(timers.get(text));
  text.classList.remove("shrunk", "paged");
  text.style.removeProperty("--type");
  text.scrollTop = 0;
  delete cardOf(text).dataset.page;
  if (!overflows(text)) return;
  text.classList.add("shrunk");
  const smallest = (SMALLEST_REM * pixels(document.documentElement, "fontSize")) / pixels(text, "fontSize");
  for (let scale = 0.95; scale >= smallest && overflows(text); scale -= 0.05) text.style.setProperty("--type", scale);
  if (overflows(text)) turnPages(text);
}

function turnPages(text) {
  const line = pixels(text, "lineHeight");
  const lines = Math.max(1, roomOf(text));
  const [pages, lastTop] = [Math.ceil(linesOf(text) / lines), linesOf(text) - lines];
  const wait = Math.max(SHORTEST_PAGE_MS, (1000 * text.textContent.length) / LETTERS_A_SECOND / pages);
  text.style.setProperty("--page-height", `${lines * line}px`);
  text.classList.add("paged");
  // As its author is named, a text is known by how it starts.
  if (text.closest(".reveal")) {
    cardOf(text).dataset.page = "•••";
    return;
  }
  const show = (page) => {
    text.scrollTop = Math.min(page * lines, lastTop) * line;
    cardOf(text).dataset.page = `${page + 1}/${pages}`;
    timers.set(text, setTimeout(show, wait, (page + 1) % pages));
  };
  show(0);
}

const sizes = new ResizeObserver((changes) =>
  requestAnimationFrame(() => {
    for (const { target } of changes) if (target.isConnected) fit(target);
  }),
);

function watch() {
  for (const [text, timer] of timers) {
    if (text.isConnected) continue;
    clearTimeout(timer);
    timers.delete(text);
    sizes.unobserve(text);
  }
  for (const text of document.querySelectorAll(TEXTS)) {
    if (timers.has(text)) continue;
    timers.set(text, 0);
    sizes.observe(text);
  }
}

document.addEventListener("table:swapped", watch);
document.fonts.addEventListener("loadingdone", () => {
  for (const text of timers.keys()) if (text.isConnected) fit(text);
});
watch();
