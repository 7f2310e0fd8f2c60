// The board editor without page loads. The server makes every edit; this sends the form and shows the answer.
import { byId } from "../site/page.js";

const editor = byId("board-editor");
const DRAG_THRESHOLD = 4;
let unsaved = "unsaved" in editor.dataset;
let request, typing, drag;
editor.classList.add("scripted");

async function answerTo(action) {
  clearTimeout(typing);
  request?.abort();
  request = new AbortController();
  const { signal } = request;
  const body = new URLSearchParams(new FormData(editor));
  body.set("action", action);
  try {
    const response = await fetch(location.href, { method: "POST", body, signal });
    const answer = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(editor.id);
    byId("offline").hidden = Boolean(answer);
    return answer;
  } catch {
    if (!signal.aborted) byId("offline").hidden = false;
    return null;
  }
}

// While someone types, the fields are left alone.
async function redraw() {
  const answer = await answerTo("redraw");
  if (!answer || drag) return;
  for (const id of ["drawing", "verdict"]) byId(id).replaceChildren(...answer.querySelector(`#${id}`).childNodes);
}

async function act(action) {
  const focused = document.activeElement.id;
  editor.inert = true;
  const answer = await answerTo(action);
  if (answer) editor.replaceChildren(...answer.childNodes);
  editor.inert = false;
  if (focused) (byId(focused) ?? byId("id_show")).focus({ preventScroll: true });
  unsaved ||= action !== "redraw";
}

editor.addEventListener("input", ({ target }) => {
  unsaved ||= target.name !== "show";
  if (target.name === "show" || (target.closest("#selection") && target.type !== "number")) return act("redraw");
  clearTimeout(typing);
  typing = setTimeout(redraw, 250);
});

editor.addEventListener("submit", (event) => {
  if (event.submitter?.name !== "action") {
    unsaved = false;
    return;
  }
  event.preventDefault();
  act(event.submitter.value);
});

const picker = () => editor.querySelector("[data-pick][aria-pressed=true]");

function choose(place) {
  const [sort, name] = place.split(":");
  if (picker() && sort === "square") {
    const exit = byId(picker().dataset.pick);
    if (![...exit.options].some((option) => option.value === name)) return;
    exit.value = name;
    unsaved = true;
  } else {
    byId("id_show").value = place;
  }
  act("redraw");
}

editor.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-pick]");
  if (button) {
    const pressed = picker();
    pressed?.setAttribute("aria-pressed", false);
    button.setAttribute("aria-pressed", pressed !== button);
    byId("drawing").scrollIntoView({ block: "nearest" });
  }
  const place = target.closest("[data-place]")?.dataset.place;
  if (place && !editor.inert) choose(place);
});

function pointOf(event) {
  const toBoard = drag.handle.ownerSVGElement.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  return [x, y];
}

// A finger drags only what is selected, so that it can still scroll the page over the drawing.
const draggable = ({ target, pointerType }) => target.closest(pointerType === "mouse" ? "[data-place]" : ".chosen");
editor.addEventListener("touchstart", (event) => draggable(event) && event.preventDefault(), { passive: false });

editor.addEventListener("pointerdown", (event) => {
  const handle = event.button === 0 && draggable(event);
  if (!handle) return;
  const { e: x, f: y } = handle.transform.baseVal[0].matrix;
  drag = { handle, origin: [x, y] };
  drag.grip = pointOf(event);
  handle.setPointerCapture(event.pointerId);
});

editor.addEventListener("pointermove", (event) => {
  if (!drag) return;
  const shift = pointOf(event).map((value, axis) => value - drag.grip[axis]);
  if (!drag.to && Math.hypot(...shift) < DRAG_THRESHOLD) return;
  drag.to = drag.origin.map((value, axis) => Math.max(0, Math.round(value + shift[axis])));
  drag.handle.setAttribute("transform", `translate(${drag.to})`);
});

editor.addEventListener("pointerup", () => {
  const { handle, to } = drag ?? {};
  drag = null;
  if (!to) return;
  byId("id_show").value = handle.dataset.place;
  act(`move:${to}`);
});

editor.addEventListener("pointercancel", () => {
  drag?.handle.setAttribute("transform", `translate(${drag.origin})`);
  drag = null;
});

window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
