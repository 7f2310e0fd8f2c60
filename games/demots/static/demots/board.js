// Walks pawns along their paths and keeps the board's window on the action.
import { byId, isOnAir, poller, prefersCalm } from "../site/page.js";

const STEP_MS = 230,
  MARGIN = 70,
  SMALLEST_WINDOW = 290;
const revision = () => Number(poller().dataset.revision);
const pointOf = (mark) => mark.dataset.at.split(",").map(Number);
// A page that opens on a reveal has yet to see the winner walk.
let shownRevision = isOnAir() ? document.querySelector(".reveal").dataset.revision - 1 : revision(),
  framed = null,
  walked = [],
  holding;

// The shared screen's layout sets the window's size, so there the town shrinks instead.
const isFixed = document.body.matches(".screen");
const whenResized = new ResizeObserver(frame);

// A walk waits until its board is on the screen.
const whenSeen = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) for (const walking of target.getAnimations({ subtree: true })) walking.play();
    }
  },
  { threshold: 0.3 },
);

function holdStage(duration, state) {
  const layout = document.querySelector(".demots");
  if (
    layout.querySelector("#stage").contains(document.activeElement) &&
    !document.activeElement.matches("[data-stage]")
  )
    return;
  layout.classList.add(state);
  clearTimeout(holding);
  holding = setTimeout(() => {
    layout.classList.remove("walking", "advancing");
    if (document.activeElement === document.body) layout.querySelector("[data-stage]").focus({ preventScroll: true });
  }, duration + 500);
}

function walk(pawn) {
  const moves = JSON.parse(pawn.dataset.trail).filter(([number]) => number > shownRevision);
  const points = moves.flatMap(([, , path]) => path);
  if (!points.length) return points;
  const duration = Math.min(Math.max(points.length * STEP_MS, 700), 2500);
  const steps = { name: "steps", steps: Math.min(points.length - 1, 12), seconds: duration / 1000 };
  document.dispatchEvent(new CustomEvent("sound:cue", { detail: steps }));
  if (prefersCalm()) return points;
  const frames = [...points.slice(0, -1), pointOf(pawn)].map(([x, y]) => ({
    transform: `translate(${x}px, ${y}px)`,
    easing: "ease-in-out",
  }));
  pawn.animate(frames, { duration }).pause();
  const causes = moves.map(([, cause]) => cause);
  if (causes.includes("die")) holdStage(duration, "walking");
  else if (causes.includes("votes")) holdStage(duration, "advancing");
  return points;
}

function frame() {
  const view = document.querySelector(".board-window");
  if (!view?.offsetWidth) return;
  const map = view.querySelector(".board-map");
  const scale = map.offsetHeight / map.querySelector(".board-overlay svg").viewBox.baseVal.height;
  const marks = [...view.querySelectorAll(".board-target, .board-pawn.actor")].map(pointOf);
  const heights = [...marks, ...walked].map(([, y]) => y * scale);
  const [top, bottom] = [Math.min(...heights) - MARGIN, Math.max(...heights) + MARGIN];
  const whole = document.querySelector("[data-whole-town]").getAttribute("aria-pressed") === "true" || !heights.length;
  const wanted = whole ? map.offsetHeight : Math.min(map.offsetHeight, Math.max(SMALLEST_WINDOW, bottom - top));
  const height = isFixed ? view.offsetHeight : wanted;
  const zoom = Math.min(1, height / wanted);
  const shift = Math.max(0, Math.min(zoom * map.offsetHeight - height, (zoom * (top + bottom) - height) / 2));
  if (!isFixed) view.style.height = `${height}px`;
  map.style.setProperty("--shift", `${whole ? 0 : -shift}px`);
  map.style.setProperty("--zoom", zoom);
}

function refresh() {
  const overlay = byId("pawns");
  if (overlay && overlay !== framed) {
    walked = [...overlay.querySelectorAll(".board-pawn")].flatMap(walk);
    frame();
    // Observing afresh frames it again once the shared screen has been fitted, even to the size that it had.
    whenResized.disconnect();
    if (isFixed) whenResized.observe(overlay.closest(".board-window"));
    whenSeen.disconnect();
    whenSeen.observe(overlay.closest(".board-window"));
  }
  framed = overlay;
  shownRevision = revision();
}

document.addEventListener("click", ({ target }) => {
  const toggle = target.closest("[data-whole-town]");
  if (!toggle) return;
  toggle.setAttribute("aria-pressed", toggle.getAttribute("aria-pressed") !== "true");
  frame();
});
document.addEventListener("table:answered", refresh);
window.addEventListener("resize", () => frame());
if (!isOnAir()) refresh();
