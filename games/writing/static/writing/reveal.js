// Plays the reveal of a vote. What shows depends on the server's time alone, so all screens agree and a reload resumes.
import { serverNow } from "../games/clock.js";
import { byId, isOnAir, tryStorage } from "../site/page.js";

const MEMORY = `reveal:${location.pathname}`;
const TICK_MS = 40,
  STILL_FRESH = 0.5,
  SMALLEST_FIT = 0.4;
// The latest reveal that this device has started. One that it has skipped started at 0.
let latest = tryStorage(() => JSON.parse(localStorage.getItem(MEMORY))) ?? {};
let playing, timer, told;

const tell = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));

function remember(revision, start) {
  latest = { revision, start };
  tryStorage(() => localStorage.setItem(MEMORY, JSON.stringify(latest)));
}

// Cards fly in from below, which `scrollHeight` would count.
function holdsAll(box) {
  const { firstElementChild: first, lastElementChild: last } = box;
  const { paddingTop, paddingBottom } = getComputedStyle(box);
  const room = box.clientHeight - Number.parseFloat(paddingTop) - Number.parseFloat(paddingBottom);
  return last.offsetTop + last.offsetHeight - first.offsetTop <= room + 2;
}

function fit(show) {
  for (const box of show.querySelectorAll("[data-fit]")) {
    for (let scale = 1; scale >= SMALLEST_FIT; scale -= 0.05) {
      box.style.setProperty("--shrink", scale.toFixed(2));
      if (holdsAll(box)) break;
    }
  }
}

function begin(show) {
  if (!isOnAir()) {
    told = -1;
    byId("announcer").textContent = "";
  }
  playing = show;
  document.documentElement.classList.add("on-air");
  fit(show);
  show.focus({ preventScroll: true });
}

function bringOn(elapsed) {
  for (const part of byId("reveal").querySelectorAll("[data-at]:not(.on)")) {
    const at = Number(part.dataset.at);
    if (at > elapsed) continue;
    part.classList.add("on");
    if (at <= told) continue;
    if (part.matches("li")) byId("announcer").append(`${part.textContent.trim()} `);
    else if (elapsed - at < STILL_FRESH) tell("sound:cue", { name: part.dataset.cue, at });
  }
  told = elapsed;
}

function end() {
  byId("reveal")?.replaceChildren();
  if (!isOnAir()) return;
  document.documentElement.classList.remove("on-air");
  tell("table:resumed");
}

function tick() {
  clearTimeout(timer);
  const show = document.querySelector(".reveal");
  if (!show) return end();
  const { revision, startsAt, seconds } = show.dataset;
  if (latest.revision !== revision) {
    if (!startsAt && document.hidden) return;
    remember(revision, Number(startsAt) || serverNow());
  }
  const elapsed = Math.max(0, serverNow() - latest.start);
  if (elapsed >= seconds) return end();
  if (show !== playing) begin(show);
  bringOn(elapsed);
  timer = setTimeout(tick, TICK_MS);
}

function skip() {
  remember(latest.revision, 0);
  tick();
}

document.addEventListener("click", ({ target }) => target.closest(".reveal-skip") && skip());
// Tab asks for the page behind, so the keyboard is never trapped.
document.addEventListener("keydown", (event) => {
  if (!isOnAir() || !["Escape", "Tab"].includes(event.key)) return;
  event.preventDefault();
  skip();
});
document.addEventListener("table:swapped", tick);
document.addEventListener("visibilitychange", tick);
window.addEventListener("resize", () => isOnAir() && fit(playing));
tick();
