// The quick pad: running totals from the server, a new box after each building, and a draft on the device.
import { byId } from "../site/page.js";
import { ask, submitWhenReachable } from "./drafts.js";
import { offerKeypad } from "./keypad.js";
import { keepDrafts } from "./pad_drafts.js";
import { followCopies, listenToSteppers } from "./steppers.js";

const form = byId("pad");
const status = byId("pad-status");
const boxes = (root = form) => [...root.querySelectorAll("input[type=text]")];
let asked = 0;

function boxAfter(box) {
  const shown = boxes().filter((each) => each.offsetParent);
  return shown.includes(box) ? shown[shown.indexOf(box) + 1] : undefined;
}

function keepOneSpare(list) {
  while (
    list.children.length > 1 &&
    !list.lastElementChild.value &&
    !list.lastElementChild.previousElementSibling.value &&
    list.lastElementChild !== document.activeElement
  )
    list.lastElementChild.remove();
  if (list.lastElementChild.value) list.appendChild(list.lastElementChild.cloneNode()).value = "";
}

async function consult() {
  const turn = ++asked;
  const body = new FormData(form);
  body.delete("started_from");
  const answer = await ask(form.dataset.preview, body);
  if (turn !== asked) return;
  status.textContent = answer ? answer.errors.join(" ") : status.dataset.offline;
  for (const [id, total] of Object.entries(answer?.totals ?? {}))
    form.querySelector(`[data-total="${id}"]`).textContent = total;
  if (answer)
    for (const cell of form.querySelectorAll("[data-buildings]"))
      cell.textContent = answer.buildings[cell.dataset.buildings] ?? "";
  if (answer)
    for (const cell of form.querySelectorAll("[data-earned]"))
      cell.textContent = answer.points[cell.dataset.earned] ?? "";
  form.classList.toggle("asking", !answer);
  if (answer) for (const box of boxes()) box.setAttribute("aria-invalid", answer.invalid.includes(box.name));
  else setTimeout(() => turn === asked && consult(), 3000);
}

/** With cards in play, the boxes for points come out only when they are asked for, or hold something. */
function showSpare(isAsked) {
  if (!byId("spare")) return;
  byId("spare-offer").hidden ||= isAsked || boxes(byId("spare")).some((box) => box.value);
  byId("spare").hidden = !byId("spare-offer").hidden;
}

listenToSteppers(form);
byId("spare-offer")?.addEventListener("click", () => showSpare(true));
form.addEventListener("input", ({ target }) => {
  const list = target.closest(".building-points");
  if (list) keepOneSpare(list);
  consult();
});
form.addEventListener("focusin", ({ target }) => target.select?.());
// A phone's "next" key is Enter: it goes along the line, then down, as the paper pad is filled in.
form.addEventListener("keydown", (event) => {
  const next = event.key === "Enter" && boxAfter(event.target);
  if (!next) return;
  event.preventDefault();
  next.focus();
});
offerKeypad(form, boxes, boxAfter);
submitWhenReachable(form, () => {
  status.textContent = status.dataset.offline;
});

keepDrafts(form, () => {
  form.querySelectorAll(".building-points").forEach(keepOneSpare);
  followCopies(form);
  showSpare(false);
  consult();
});
