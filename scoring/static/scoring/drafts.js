// Work in progress stays on the device, so that neither a reload nor a lost connection costs anything.
const KEPT_DAYS = 30;

export function dropDraft(key) {
  try {
    localStorage.removeItem(key);
  } catch {
    // Storage is off: there is no draft.
  }
}

/** The server names, in a cookie, the drafts that it has just saved. */
function dropSavedDrafts() {
  const saved = document.cookie.match(/(?:^|; )saved_drafts=([^;]+)/)?.[1];
  if (!saved) return;
  saved.split("|").forEach(dropDraft);
  document.cookie = "saved_drafts=; Max-Age=0; Path=/score/; SameSite=Lax";
}

export function loadDraft(key) {
  try {
    const draft = JSON.parse(localStorage.getItem(key));
    return draft?.format === 1 ? draft : null;
  } catch {
    return null;
  }
}

export function saveDraft(key, content) {
  try {
    for (const other of Object.keys(localStorage).filter(
      (name) => /^tablee\.(grid|pad)\./.test(name) && name !== key,
    )) {
      if (Date.now() - loadDraft(other)?.at > KEPT_DAYS * 864e5) localStorage.removeItem(other);
    }
    localStorage.setItem(key, JSON.stringify({ format: 1, at: Date.now(), ...content }));
  } catch {
    // Storage is off or full: the page still works, without a draft.
  }
}

/** Posts, and gives the JSON answer, or null when there is none. */
export async function ask(url, body) {
  try {
    const response = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout?.(10000) });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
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
    reachable = await fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout?.(10000) }).then(
      (answer) => answer.ok,
      () => false,
    );
    if (reachable) form.requestSubmit(event.submitter);
    else onUnreachable();
  });
}

dropSavedDrafts();
