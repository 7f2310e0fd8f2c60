// The quick pad: running totals from the server, a new box after each building, and a draft on the device.
import { byId } from "../site/page.js";
import { ask, submitWhenReachable } from "./drafts.js";
import { keepDrafts } from "./pad_drafts.js";

const form = byId("pad");
const status = byId("pad-status");
const boxes = (root = form) => [...root.querySelectorAll("input[type=text]")];
let asked = 0;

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
  form.classList.toggle("asking", !answer);
  if (answer) for (const box of boxes()) box.setAttribute("aria-invalid", answer.invalid.includes(box.name));
  else setTimeout(() => turn === asked && consult(), 3000);
}

form.addEventListener("input", ({ target }) => {
  const list = target.closest(".building-points");
  if (list) keepOneSpare(list);
  consult();
});
form.addEventListener("focusin", ({ target }) => target.select?.());
// A phone's "next" key is Enter: it goes along the line, then down, as the paper pad is filled in.
form.addEventListener("keydown", (event) => {
  const next = boxes()[boxes().indexOf(event.target) + 1];
  if (event.key !== "Enter" || !boxes().includes(event.target) || !next) return;
  event.preventDefault();
  next.focus();
});
submitWhenReachable(form, () => {
  status.textContent = status.dataset.offline;
});

keepDrafts(form, () => {
  form.querySelectorAll(".building-points").forEach(keepOneSpare);
  consult();
});
