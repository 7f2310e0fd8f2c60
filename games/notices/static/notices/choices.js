// Turns this device's notifications on and off, and offers to install the site.
import { byId } from "../site/page.js";

const panel = byId("push");
const { key, worker, endpoint } = panel.dataset;
const form = panel.querySelector("[data-subscribe]");

function show(...states) {
  for (const part of panel.querySelectorAll("[data-when]")) part.hidden = !states.includes(part.dataset.when);
}

async function currentSubscription() {
  const registration = await navigator.serviceWorker.getRegistration("/");
  return registration?.pushManager.getSubscription();
}

// The browser has the last word: it may have dropped a subscription that the site still holds.
async function state() {
  if (!window.isSecureContext) return "insecure";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    return navigator.standalone === false ? "install-first" : "unsupported";
  }
  if (Notification.permission === "denied") return "denied";
  return endpoint && (await currentSubscription())?.endpoint === endpoint ? "on" : "off";
}

async function subscribe() {
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return show(permission === "denied" ? "denied" : "off");
  await navigator.serviceWorker.register(worker, { scope: "/" });
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier one may be dead, or tied to another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const made = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
  for (const [name, value] of Object.entries({ endpoint: made.endpoint, ...made.keys }))
    form.elements[name].value = value;
  form.submit();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  show("busy");
  subscribe().catch(() => show("off", "failed"));
});
state().then(show, () => show("unsupported"));

const install = byId("install");
window.addEventListener("beforeinstallprompt", (offer) => {
  offer.preventDefault();
  install.hidden = false;
  install.onclick = () => {
    install.hidden = true;
    offer.prompt();
  };
});
byId("home-screen").hidden = window.matchMedia("(display-mode: standalone)").matches;
