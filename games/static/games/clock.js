// Hourglasses run on the server's time: the device's own clock may be wrong.
import { minutesAndSeconds, poller } from "../site/page.js";

const LAST_SECONDS = 20;
let offset = Number(poller().dataset.now ?? 0) - performance.now() / 1000;
export const serverNow = () => offset + performance.now() / 1000;

function digits(left) {
  if (left >= 3600) return `${Math.round(left / 3600)} h`;
  return minutesAndSeconds(Math.ceil(left));
}

const secondsLeft = ({ dataset }) => Math.max(0, dataset.deadline - (dataset.pausedAt || serverNow()));

/** Writing the same text again would still redraw the page, on a phone's battery. */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function tick() {
  for (const figure of document.querySelectorAll(".minutes-left"))
    write(figure, String(Math.ceil(secondsLeft(figure) / 60)));
  for (const clock of document.querySelectorAll(".clock[data-deadline]")) {
    const { total, pausedAt } = clock.dataset,
      left = secondsLeft(clock);
    write(clock.querySelector(".clock-digits"), digits(left));
    clock.style.setProperty("--sand", Math.min(1, Math.ceil(left) / total).toFixed(3));
    clock.classList.toggle("ending", left <= LAST_SECONDS && !pausedAt);
    if (!left && !clock.dataset.rung) {
      clock.dataset.rung = "yes";
      clock.dispatchEvent(new CustomEvent("clock:out", { bubbles: true }));
    }
  }
}

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  const stamp = Number(detail.xhr.getResponseHeader("X-Now"));
  // An answer is never early, so the latest reading is the best, unless the device has slept since.
  if (stamp && (stamp > serverNow() || serverNow() - stamp > 5)) offset = stamp - performance.now() / 1000;
});
document.addEventListener("table:answered", tick);
setInterval(tick, 250);
tick();
