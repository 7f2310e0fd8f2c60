// A page drawn for one person goes once the device has changed hands: another tab, or the back button, would show it.
import { cookie } from "../site/page.js";

const drawnFor = document.querySelector("script[data-hand]").dataset.hand;

function leaveIfStale() {
  if (cookie("hand") === drawnFor) return;
  document.body.replaceChildren();
  location.replace(location.pathname + location.search);
}

window.addEventListener("pageshow", leaveIfStale);
window.addEventListener("focus", leaveIfStale);
document.addEventListener("visibilitychange", leaveIfStale);
leaveIfStale();
