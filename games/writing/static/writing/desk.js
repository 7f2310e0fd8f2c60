// The writing desk. A draft is kept on the device at each keystroke, until the server has it.
import { serverNow } from "../games/clock.js";
import { cookie, tryFetch, tryStorage } from "../site/page.js";

const PREFIX = "tablee-draft:",
  SAVE_MS = 3000,
  HURRIED_SAVE_MS = 500,
  RETRY_MS = 2000,
  CRAMPED_PX = 540,
  COUNT_FROM = 3500;
const KEPT_MS = 30 * 24 * 3600 * 1000;
const unsent = new Map();
const desk = () => document.querySelector("form.desk");
// A turn at a shared device has keys of its own, so that picking the same name again brings no draft back.
const keyOf = ({ dataset, elements }) =>
  `${PREFIX}${dataset.autosave}:${elements.seat.value}:${elements.decision.value}${dataset.turn ?? ""}`;
const waiting = () => [...unsent].filter(([, draft]) => !draft.refused);
let timer = null,
  sending = false,
  prepared = null;

function remember(form) {
  const { seat, decision, text, base, desk: mark } = form.elements;
  const version = Math.max(Math.round(serverNow() * 1000), Number(form.dataset.version) + 1);
  form.dataset.version = form.elements.version.value = version;
  const draft = {
    url: form.dataset.autosave,
    fields: {
      seat: seat.value,
      decision: decision.value,
      text: text.value,
      version,
      base: base.value,
      desk: mark.value,
      told: form.elements.told?.value ?? "",
    },
  };
  unsent.set(keyOf(form), draft);
  tryStorage(() => localStorage.setItem(keyOf(form), JSON.stringify(draft)));
  timer ??= setTimeout(send, pause());
}

// The device covers the gap between two saves, but only the server's draft is handed in when time runs out.
const pause = () => (document.querySelector(".desk .clock.ending") ? HURRIED_SAVE_MS : SAVE_MS);

function forget(key) {
  unsent.delete(key);
  tryStorage(() => localStorage.removeItem(key));
}

function acknowledge(key, draft) {
  const { version } = draft.fields;
  if (desk() && keyOf(desk()) === key) desk().elements.base.value = Math.max(version, desk().elements.base.value);
  if (unsent.get(key) === draft) forget(key);
  else if (unsent.has(key)) unsent.get(key).fields.base = version;
}

// Goes on after the desk has left the page: the server shows a late text back to its author.
async function send() {
  clearTimeout(timer);
  timer = null;
  if (sending) return;
  sending = true;
  let failed = false;
  for (const [key, draft] of waiting()) {
    // Not the form's token: signing in from another tab replaces it.
    const body = new URLSearchParams({ ...draft.fields, csrfmiddlewaretoken: cookie("csrftoken") });
    const answer = await tryFetch(draft.url, { method: "POST", body, keepalive: document.hidden, seconds: 8 });
    if (!answer || answer.status >= 500 || answer.status === 429) failed = true;
    else if (answer.ok) acknowledge(key, draft);
    else draft.refused = true;
  }
  sending = false;
  const status = desk()?.querySelector("[data-status]");
  if (status) status.textContent = unsent.has(keyOf(desk())) ? status.dataset.unsent : status.dataset.saved;
  if (waiting().length) timer ??= setTimeout(send, failed ? RETRY_MS : pause());
}

function count(form) {
  const { text } = form.elements;
  const length = [...text.value].length,
    longest = Number(text.dataset.longest);
  const counter = form.querySelector("[data-count]"),
    button = form.querySelector("[data-hand-in]");
  counter.textContent = length >= COUNT_FROM ? `${length} / ${longest}` : "";
  counter.classList.toggle("over", length > longest);
  if (text.value.trim()) delete button.dataset.confirm;
  else button.dataset.confirm = button.dataset.blank;
}

function prepare() {
  const form = desk();
  if (!form || form === prepared) return;
  prepared = form;
  const local = unsent.get(keyOf(form))?.fields;
  // Lets the server know this page's own drafts when their acknowledgement is lost.
  form.elements.desk.value = form.dataset.turn || crypto.getRandomValues(new Uint32Array(2)).join("-");
  if (local && local.version > Number(form.dataset.version)) {
    form.elements.text.value = local.text;
    form.elements.base.value = local.base;
    if (local.desk) form.elements.desk.value = local.desk;
    form.elements.text.dispatchEvent(new Event("input", { bubbles: true }));
  }
  count(form);
}

function fitKeyboard() {
  const form = desk(),
    { height, offsetTop, scale } = window.visualViewport;
  if (!form) return;
  form.classList.toggle("cramped", height * scale < CRAMPED_PX && form.contains(document.activeElement));
  form.style.setProperty("--height", `${height}px`);
  form.style.setProperty("--top", `${offsetTop}px`);
}

document.addEventListener("input", ({ target }) => {
  if (!target.form?.matches(".desk")) return;
  target.form.querySelector("[data-status]").textContent = "";
  remember(target.form);
  count(target.form);
});

document.addEventListener("clock:out", ({ target }) => {
  const form = target.closest(".desk");
  // With nothing unsent, the server hands in its own draft, which another device may have taken further.
  if (!form || target.dataset.pausedAt || !unsent.has(keyOf(form)) || !form.elements.text.value.trim()) return;
  send();
  form.requestSubmit(form.querySelector("[data-hand-in]"));
});

// The device changes hands, and the server has the text.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
  if (elt.matches(".desk") && xhr.getResponseHeader("X-Handed-Over")) forget(keyOf(elt));
});

// Keeps the keyboard open, so that the button does not move from under the finger.
document.addEventListener("mousedown", (event) => event.target.closest(".cramped button") && event.preventDefault());
for (const change of ["visibilitychange", "focusout"]) document.addEventListener(change, () => unsent.size && send());
document.addEventListener("table:answered", prepare);
for (const change of ["focusin", "focusout"]) document.addEventListener(change, () => setTimeout(fitKeyboard));
for (const change of ["resize", "scroll"]) window.visualViewport.addEventListener(change, fitKeyboard);

tryStorage(() => {
  for (const key of Object.keys(localStorage))
    if (key.startsWith(PREFIX)) unsent.set(key, JSON.parse(localStorage.getItem(key)));
});
for (const [key, draft] of unsent) if (serverNow() * 1000 - draft.fields.version > KEPT_MS) forget(key);
prepare();
if (unsent.size) send();
