// A quick player or an automaton may play on before the room has read a SURPRISE. Its card then lingers on the screen.
import { byId, isOnAir } from "../site/page.js";

const READING_MS = 5000,
  TICK_MS = 100;
// Each is a card, its words, and the reading time that it has `left`.
const unread = [];
let drawn = null,
  lingering = null;

const isShown = ({ card }) => card.offsetWidth > 0 && !isOnAir();
const isTurning = ({ card }) => card.getAnimations({ subtree: true }).length > 0;

function notice() {
  const card = byId("surprise")?.querySelector(".surprise");
  const words = card?.querySelector(".card").textContent;
  if (drawn && drawn.words === words) {
    drawn.card = card;
  } else {
    setAside();
    drawn = card && { card, words, left: READING_MS };
  }
  linger();
}

function setAside() {
  if (!(drawn?.left > 0)) return;
  const card = drawn.card.cloneNode(true);
  if (drawn.wasShown) card.dataset.past = "";
  unread.push({ card, left: drawn.left });
  drawn.left = 0;
}

function linger() {
  const textsAreUp = document.querySelector("[data-phase=read], [data-phase=vote]");
  if (textsAreUp && !isOnAir()) unread.length = 0;
  if (lingering && (textsAreUp || lingering.left <= 0)) {
    lingering.frame.remove();
    lingering = null;
  }
  if (lingering || isOnAir() || !unread.length) return;
  lingering = { ...unread.shift(), frame: Object.assign(document.createElement("div"), { className: "lingering" }) };
  lingering.frame.append(lingering.card);
  document.querySelector(".demots")?.prepend(lingering.frame);
}

// Only the time for which a card is face up counts: the reveal, a pawn's walk and its own burst all hide it.
function tick() {
  const current = lingering ?? drawn;
  if (!(current?.left > 0)) return;
  if (isShown(current)) {
    current.wasShown = true;
    if (!isTurning(current)) current.left -= TICK_MS;
  } else if (current === drawn && drawn.wasShown && !isOnAir()) {
    setAside();
  }
  linger();
}

document.addEventListener("table:swapped", notice);
setInterval(tick, TICK_MS);
notice();
