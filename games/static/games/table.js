// A table's page: swaps only the regions that changed, and sends again the moves that a lost connection dropped.
import { keepAwake } from "../site/awake.js";
import { byId, isOnAir, poller } from "../site/page.js";

const offline = byId("offline");
const announcer = byId("announcer");
const warning = byId("unsent");
const unsent = new Map();
let overtaken = false,
  turnChanged = false,
  focusWasLost = false;

function showTurn() {
  const { title, icon } = poller().dataset;
  if (title) document.title = title;
  if (icon) document.querySelector("link[rel=icon]").setAttribute("href", icon);
  const headline = document.querySelector("[data-announce]")?.textContent.trim() ?? "";
  if (announcer.textContent !== headline) announcer.textContent = headline;
}

// A new decision comes into view, unless its player is busy elsewhere on the page.
function presentStage() {
  const stage = document.querySelector("[data-stage]");
  const busy = document.activeElement.matches("input, textarea, select");
  if (!stage || busy) return;
  const mine = stage.querySelector("input[name=decision]");
  if (turnChanged && mine && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
  if (focusWasLost || (turnChanged && mine)) stage.focus({ preventScroll: true });
  if (turnChanged && (mine || focusWasLost) && stage.getBoundingClientRect().top < 0) window.scrollTo({ top: 0 });
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-Status"] = poller().dataset.status ?? "";
  detail.headers["X-Revision"] = poller().dataset.revision ?? "";
});

// An answer may come after a later one. But a revision that goes back by itself is a site that was restored.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const revision = detail.xhr.getResponseHeader("X-Revision");
  const answersThisPage = detail.requestConfig.path.split("&wait=")[0] === poller().dataset.url;
  overtaken = Boolean(revision) && !answersThisPage && Number(revision) < Number(poller().dataset.revision);
});

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const { target, fragment } = detail;
  const fresh = fragment.firstElementChild ?? fragment;
  if (!target.dataset.key) return;
  detail.shouldSwap = target.dataset.key !== fresh.dataset.key && (!overtaken || target.id === "remark");
  if (!detail.shouldSwap) return;
  focusWasLost ||= target.contains(document.activeElement);
  turnChanged ||= target.id === "stage" || target.id === "table";
});

function answered() {
  document.dispatchEvent(new CustomEvent("table:swapped"));
  if (isOnAir()) return;
  showTurn();
  if (turnChanged || (focusWasLost && document.activeElement === document.body)) presentStage();
  turnChanged = focusWasLost = false;
  document.dispatchEvent(new CustomEvent("table:answered"));
}

document.addEventListener("table:resumed", () => {
  turnChanged = focusWasLost = true;
  answered();
});

document.addEventListener("news:heard", () => {
  answered();
  resend();
});

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (!detail.elt.matches("form")) return;
  const { status } = detail.xhr;
  if (status >= 500 || status === 429) return fail(detail);
  offline.hidden = true;
  if (status === 403 || status === 404) window.location.reload();
  // htmx swaps after this event, in the same task.
  queueMicrotask(answered);
});

// A move names its decision, so sending it again is always safe. Other forms say so with `data-resend`.
function fail({ elt, requestConfig }) {
  if (!elt.matches("form")) return;
  offline.hidden = false;
  if (elt.elements.decision || "resend" in elt.dataset) unsent.set(elt, requestConfig.triggeringEvent?.submitter);
  else warning.hidden = false;
}

function resend() {
  for (const [form, button] of unsent) {
    if (form.isConnected) form.requestSubmit(button);
    else if ("resend" in form.dataset) warning.hidden = false;
  }
  unsent.clear();
}

for (const failure of ["htmx:sendError", "htmx:timeout"])
  document.addEventListener(failure, ({ detail }) => fail(detail));
document.addEventListener(
  "click",
  (event) => {
    if (event.isTrusted) warning.hidden = true;
  },
  true,
);

// A projector, or a tablet amid players who write on paper, must not go to sleep.
function stayAwake() {
  keepAwake("live" in poller().dataset);
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
showTurn();
