// Keeps the screen on. Over plain HTTP, and before iOS 16.4, a page cannot: it then shows site/may_sleep.html.
import { byId } from "./page.js";

let lock;

export async function keepAwake(wanted) {
  lock?.release();
  lock = null;
  if (document.hidden) return;
  if (wanted) lock = await navigator.wakeLock?.request("screen").catch(() => null);
  const notice = byId("may-sleep");
  if (notice) notice.hidden = !wanted || Boolean(lock);
}
