// Keeps a page up to date. It asks the address in #poller, which the server answers once there is news.
// Where waiting fails or is refused, it asks every `data-seconds` instead.
import { byId, poller } from "./page.js";

const WAIT_SECONDS = 25;
const RETRY_SECONDS = 2;
const BACKGROUND_SECONDS = 10;
const DOUBT_SECONDS = 60;
// HTTP/1 gives a browser six connections to a site, for all its tabs together.
const MOST_WAITING_TABS = 3;
const TABS = "waiting-tabs";

const tab = Math.random().toString(36).slice(2);
const offline = byId("offline");
let timer;
let asking = null;
let sending = 0;
let failedWaits = 0;
let doubtUntil = 0;
let lastTick = Date.now();

/** Whether this tab may wait. One that is hidden leaves a place for the one in view. */
function holdPlace(wanted) {
  try {
    const others = Object.entries(JSON.parse(localStorage.getItem(TABS) ?? "{}")).filter(
      ([name, until]) => name !== tab && until > Date.now(),
    );
    const granted = wanted && others.length < MOST_WAITING_TABS - (document.hidden ? 1 : 0);
    if (granted) others.push([tab, Date.now() + 1000 * (WAIT_SECONDS + 2)]);
    localStorage.setItem(TABS, JSON.stringify(Object.fromEntries(others)));
    return granted;
  } catch {
    return wanted && !document.hidden;
  }
}

function stop() {
  clearTimeout(timer);
  const abandoned = asking;
  asking = null;
  abandoned?.xhr?.abort();
}

function ask({ waits = true } = {}) {
  stop();
  if (!poller() || sending) return;
  const request = { waits: holdPlace(waits && offline.hidden && Date.now() > doubtUntil), since: Date.now() };
  asking = request;
  request.url = poller().dataset.url;
  const url = request.url + (request.waits ? `&wait=${WAIT_SECONDS}` : "");
  // htmx takes one request at a time from an element, and an abandoned one may not have ended yet.
  request.source = document.body.appendChild(document.createElement("span"));
  request.source.hidden = true;
  htmx
    .ajax("GET", url, { source: request.source, swap: "none" })
    .catch(() => {})
    .finally(() => {
      request.source.remove();
      if (asking === request) carryOn(request);
    });
}

function carryOn({ waits, since, url, xhr }) {
  asking = null;
  const status = xhr?.status ?? 0;
  if (isFailure(status)) {
    // A proxy may cut long requests: only a short one tells that the site is out of reach.
    if (waits && ++failedWaits > 1) doubtUntil = Date.now() + 1000 * DOUBT_SECONDS;
    if (waits) return ask({ waits: false });
    failedWaits = doubtUntil = 0;
    offline.hidden = false;
    return later(RETRY_SECONDS);
  }
  if (waits) failedWaits = 0;
  const wasHeld = Date.now() - since > 1000;
  const canWait = holdPlace(Date.now() > doubtUntil);
  // Where news comes in bursts, `data-rest` lets it gather.
  const rest = Math.max(0.02, status === 200 ? Number(poller()?.dataset.rest ?? 0) : 0);
  if (canWait && (url !== poller()?.dataset.url || wasHeld || !waits)) return later(rest);
  const seconds = Number(poller()?.dataset.seconds ?? RETRY_SECONDS);
  later(document.hidden ? Math.max(seconds, BACKGROUND_SECONDS) : seconds);
}

function later(seconds) {
  clearTimeout(timer);
  timer = setTimeout(ask, 1000 * seconds);
}

function isFailure(status) {
  return !status || status >= 500 || status === 429 || status === 408;
}

/** The connection may have died without a word, so it is replaced. */
function catchUp() {
  if (!document.hidden || !asking) ask({ waits: false });
}

const isPoll = (detail) => detail.elt === asking?.source || detail.requestConfig?.elt === asking?.source;

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (asking?.waits && isPoll(detail)) detail.timeout = 1000 * (WAIT_SECONDS + 8);
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (asking && isPoll(detail)) {
    asking.xhr = detail.xhr;
  } else if (detail.requestConfig.verb === "post") {
    // The answer to a post brings the news of it. Heard sooner, that would take the form away from under it.
    stop();
    sending += 1;
    detail.xhr.addEventListener("loadend", () => {
      sending -= 1;
      // The page is leaving, and a poll could send it elsewhere.
      if (detail.xhr.getResponseHeader("HX-Redirect")) return;
      later(isFailure(detail.xhr.status) ? RETRY_SECONDS : Number(poller()?.dataset.rest ?? 0));
    });
  }
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { detail } = event;
  if (!asking || !isPoll(detail)) return;
  const { status } = detail.xhr;
  if (isFailure(status)) return event.preventDefault();
  if (status === 403 || status === 404) return window.location.reload();
  offline.hidden = true;
  // htmx swaps after this event, in the same task.
  queueMicrotask(() => document.dispatchEvent(new CustomEvent("news:heard")));
});

document.addEventListener("visibilitychange", catchUp);
window.addEventListener("online", catchUp);
window.addEventListener("offline", catchUp);
navigator.connection?.addEventListener("change", catchUp);
window.addEventListener("pageshow", (event) => event.persisted && catchUp());
window.addEventListener("pagehide", () => {
  stop();
  holdPlace(false);
});
// A device that has slept sends no event, but its timers show it.
setInterval(() => {
  if (Date.now() - lastTick > 5000 && !document.hidden) catchUp();
  lastTick = Date.now();
}, 1000);
document.addEventListener("DOMContentLoaded", () => ask());
