// A quick player or an automaton may play on before the room has read a SURPRISE. Its card then lingers on the screen.
import { byId, isOnAir } from "../site/page.js";

const READING_MS = 5000;
const unread = [];
let drawn = null,
  shownAt = 0,
  lingering = null;

// The reveal, the winner's walk and a card that lingers all hide it.
const whenShown = new IntersectionObserver((entries) => {
  if (entries.some(({ target, isIntersecting }) => isIntersecting && target === drawn)) shownAt ||= performance.now();
});

function notice() {
  if (drawn && !drawn.isConnected) {
    const left = READING_MS - (shownAt && performance.now() - shownAt);
    if (shownAt) drawn.dataset.past = "";
    if (left > 0) unread.push([drawn, left]);
  }
  const card = byId("surprise")?.querySelector(".surprise") ?? null;
  if (card !== drawn) {
    [drawn, shownAt] = [card, 0];
    whenShown.disconnect();
    if (card) whenShown.observe(card);
  }
  linger();
}

function linger() {
  if (lingering || isOnAir() || !unread.length) return;
  const [card, left] = unread.shift();
  lingering = Object.assign(document.createElement("div"), { className: "lingering" });
  lingering.append(card);
  document.querySelector(".demots")?.prepend(lingering);
  setTimeout(() => {
    lingering.remove();
    lingering = null;
    linger();
  }, left);
}

document.addEventListener("table:swapped", notice);
notice();
