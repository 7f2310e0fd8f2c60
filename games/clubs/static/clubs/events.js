// Comforts only: the pages of an event work without this file.
import { minutesAndSeconds, poller, prefersCalm } from "../site/page.js";

const ROLL_SECONDS = 8;
let stamp;
let offset = 0;

/** The device's own clock may be wrong, so each piece of news sets it right. */
function serverNow() {
  const { now } = poller()?.dataset ?? {};
  if (now !== stamp) [stamp, offset] = [now, Number(now) - Date.now() / 1000];
  return Date.now() / 1000 + offset;
}

function tick() {
  const now = serverNow();
  for (const clock of document.querySelectorAll(".round-clock")) {
    const left = Math.ceil(clock.dataset.ends - now);
    clock.textContent = left > 0 ? minutesAndSeconds(left) : clock.dataset.over;
    clock.classList.toggle("is-ending", left <= 60);
  }
}

/** Nobody scrolls a projector: what does not fit comes up in turn. */
function roll() {
  for (const part of document.querySelectorAll("[data-rolls]:not(:focus-within)")) {
    const isAtEnd = part.scrollTop + part.clientHeight >= part.scrollHeight - 2;
    const top = isAtEnd ? 0 : part.scrollTop + 0.85 * part.clientHeight;
    part.scrollTo({ top, behavior: prefersCalm() ? "auto" : "smooth" });
  }
}

// News replaces the page's live part: what was unfolded or scrolled stays so.
let unfolded = [];
let scrolled = [];
document.addEventListener("htmx:oobBeforeSwap", () => {
  unfolded = [...document.querySelectorAll(".night-table details[open]")].map((each) => each.closest("section").id);
  scrolled = [...document.querySelectorAll("[data-rolls]")].map((part) => part.scrollTop);
});
document.addEventListener("news:heard", () => {
  for (const id of unfolded.splice(0)) document.querySelector(`#${id} details`)?.setAttribute("open", "");
  const parts = document.querySelectorAll("[data-rolls]");
  for (const [index, top] of scrolled.splice(0).entries()) parts[index]?.scrollTo({ top });
  tick();
});

for (const link of document.querySelectorAll("[data-tick-all]")) {
  const picker = link.closest("form").querySelector("[data-counts-ticks]");
  const boxes = [...picker.querySelectorAll("[type=checkbox]")];
  const labels = [link.textContent, link.dataset.tickAll];
  const areAllTicked = () => boxes.every((box) => box.checked);
  const relabel = () => (link.textContent = labels[Number(areAllTicked())]);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const ticks = !areAllTicked();
    for (const box of boxes) box.checked = ticks;
    picker.dispatchEvent(new Event("input"));
  });
  picker.addEventListener("input", relabel);
  relabel();
}

if (poller()) {
  tick();
  setInterval(tick, 500);
  setInterval(roll, 1000 * ROLL_SECONDS);
}
