// What the scripts of every app share.
export const byId = (id) => document.getElementById(id);

/** The element that names a page's revision. Each piece of news replaces it, so it is never kept. */
export const poller = () => byId("poller");

export const prefersCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Whether a show covers the page, which then keeps its news for later. */
export const isOnAir = () => document.documentElement.classList.contains("on-air");

export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";

export const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** Gives what `act` returns, or null where the browser's storage is full, forbidden or damaged. */
export function tryStorage(act) {
  try {
    return act();
  } catch {
    return null;
  }
}

/** Gives the response, or null where none comes in time. */
export function tryFetch(url, { seconds = 10, ...options } = {}) {
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), 1000 * seconds);
  return fetch(url, { ...options, signal: waiting.signal }).catch(() => null);
}
