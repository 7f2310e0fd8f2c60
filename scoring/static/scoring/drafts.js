// Work in progress stays on the device, so that neither a reload nor a lost connection costs anything.
import { cookie, tryFetch, tryStorage } from "../site/page.js";

const KEPT_DAYS = 30;

/** A photo that lies under a grid has the same key, in the tab's own storage. */
export const dropDraft = (key) =>
  tryStorage(() => {
    localStorage.removeItem(key);
    sessionStorage.removeItem(key);
  });

/** The server names, in a cookie, the drafts that it has just saved. */
function dropSavedDrafts() {
  const saved = cookie("saved_drafts");
  if (!saved) return;
  saved.split("|").forEach(dropDraft);
  document.cookie = "saved_drafts=; Max-Age=0; Path=/score/; SameSite=Lax";
}

export function loadDraft(key) {
  const draft = tryStorage(() => JSON.parse(localStorage.getItem(key)));
  return draft?.format === 1 ? draft : null;
}

export function saveDraft(key, content) {
  tryStorage(() => {
    for (const other of Object.keys(localStorage).filter(
      (name) => /^tablee\.(grid|pad)\./.test(name) && name !== key,
    )) {
      if (Date.now() - loadDraft(other)?.at > KEPT_DAYS * 864e5) localStorage.removeItem(other);
    }
    localStorage.setItem(key, JSON.stringify({ format: 1, at: Date.now(), ...content }));
  });
}

/** Posts, and gives the JSON answer, or null when there is none. */
export async function ask(url, body) {
  const response = await tryFetch(url, { method: "POST", body });
  return response?.ok ? response.json().catch(() => null) : null;
}

/** Holds a form back until the site answers, so that a dead connection never replaces the page with an error. */
export function submitWhenReachable(form, onUnreachable) {
  let reachable = false;
  form.addEventListener("submit", async (event) => {
    if (reachable) {
      reachable = false;
      return;
    }
    event.preventDefault();
    reachable = Boolean((await tryFetch("/healthz", { cache: "no-store" }))?.ok);
    if (reachable) form.requestSubmit(event.submitter);
    else onUnreachable();
  });
}

dropSavedDrafts();
