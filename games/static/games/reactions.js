// Sends a listener's reactions, and floats the table's over the text. They come in a header of the page's poll.
import { byId, poller, prefersCalm, tryFetch } from "../site/page.js";

const MOST_SHOWN = 8;
const SVG = "http://www.w3.org/2000/svg";
// A phone that has just heard some takes the next ones in a batch, which spares the server. A projector does not.
const BATCH_SECONDS = 4;
const isProjector = document.body.classList.contains("screen");
const shelf = () => document.querySelector(".reactions-heard");
const pollAddress = () => new URL(poller().dataset.url, location.href);
let shown = { on: null, upTo: 0 };

function drawn(kind) {
  const holder = document.createElement("span");
  const picture = holder.appendChild(document.createElementNS(SVG, "svg"));
  picture.classList.add("drawn");
  picture.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `${shelf().dataset.sprite}#${kind}`);
  return holder;
}

function float(kind, delay) {
  const page = shelf().closest("[data-listened-to]");
  const balloon = page.appendChild(drawn(kind));
  balloon.className = "reaction-balloon";
  balloon.setAttribute("aria-hidden", "true");
  balloon.style.left = `${8 + Math.random() * 70}%`;
  const height = Math.min(page.offsetHeight, window.innerHeight) * 0.8;
  const sway = Math.random() < 0.5 ? -1 : 1;
  const at = (share, side, scale) =>
    `translate(${side * sway * 30}%, ${-share * height}px) rotate(${side * sway * 9}deg) scale(${scale})`;
  const frames = [
    { transform: at(0, 0, 0.2), opacity: 0 },
    { transform: at(0.12, 1, 1.25), opacity: 1, offset: 0.12 },
    { transform: at(0.55, -1, 1), opacity: 0.95, offset: 0.55 },
    { transform: at(1, 1, 0.8), opacity: 0 },
  ];
  balloon.animate(frames, { duration: 2400, delay, easing: "ease-out" }).onfinish = () => balloon.remove();
}

/** `told` is the number of the table's last reaction, then the latest ones. Each is shown once, however it came. */
function show(told, gapMs) {
  const list = shelf();
  if (!list) return;
  if (shown.on !== list) shown = { on: list, upTo: Number(pollAddress().searchParams.get("x")) };
  const [count, ...latest] = told.split(" ");
  const fresh = count > shown.upTo ? latest.slice(shown.upTo - count) : [];
  shown.upTo = Math.max(shown.upTo, count);
  fresh.forEach((kind, place) => {
    const mark = drawn(kind);
    mark.setAttribute("role", "img");
    mark.setAttribute("aria-label", JSON.parse(list.dataset.labels)[kind]);
    list.append(mark);
    if (!prefersCalm()) float(kind, place * gapMs);
  });
  while (list.children.length > MOST_SHOWN) list.firstElementChild.remove();
  // The shelf differs from what the server drew, so the next news must replace it.
  byId("reactions-heard").dataset.key = "changed";
}

document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  const told = xhr.getResponseHeader("X-Reactions");
  if (!told) return;
  const [count] = told.split(" ");
  const next = pollAddress();
  show(told, isProjector ? 120 : 450);
  next.searchParams.set("x", count);
  if (!isProjector) next.searchParams.set("from", (Number(xhr.getResponseHeader("X-Now")) + BATCH_SECONDS).toFixed(2));
  poller().dataset.url = next.pathname + next.search;
});

// Not through htmx, whose posts make the page give up its waiting poll.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches(".reactions")) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  body.set("kind", event.submitter.value);
  const response = await tryFetch(form.action, { method: "POST", body, headers: { Accept: "application/json" } });
  const { told, left, remark } = (await response?.json().catch(() => null)) ?? { remark: form.dataset.unsent };
  if (!form.isConnected) return;
  const status = form.querySelector("[role=status]");
  status.textContent = remark ?? (left === 0 ? status.dataset.spent : "");
  if (told) show(told, 200);
  if (left === 0) for (const button of form.querySelectorAll("button")) button.disabled = true;
});
