// Nobody scrolls a projector: whatever is sized by --fit shrinks until the page fits.
import { poller } from "../site/page.js";

const SMALLEST = 0.3;
let fitted = "";

function fit() {
  const root = document.documentElement;
  for (let scale = 1; scale >= SMALLEST; scale -= 0.05) {
    root.style.setProperty("--fit", scale.toFixed(2));
    if (document.body.offsetHeight <= window.innerHeight) break;
  }
}

document.addEventListener("table:answered", () => {
  const { revision } = poller().dataset;
  if (revision !== fitted) fit();
  fitted = revision;
});
new ResizeObserver(() => requestAnimationFrame(fit)).observe(document.body);
