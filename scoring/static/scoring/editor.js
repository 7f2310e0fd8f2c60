// The grid editor: history, palette, and asking the server for the score after each stroke.
import { byId } from "../site/page.js";
import { ask, loadDraft, saveDraft, submitWhenReachable } from "./drafts.js";
import { drawing } from "./draw.js";
import { listen } from "./gestures.js";
import { blankGrid, cellsOf, demolished, LANDS, notation, stroke, valued } from "./grid.js";
import { switchOff } from "./highlight.js";
import { photoSide } from "./photo.js";

const HISTORY = 200;
const SAVED_HISTORY = 30;
const EXPECTED_WHILE_BUILDING = ["building_size", "building_without_line"];
const form = byId("editor");
const fields = form.elements;
const setup = JSON.parse(byId("editor-setup").textContent);
const say = (name, values = {}) => setup.words[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);

let grid = setup.state;
let past = [];
let future = [];
let selected = null;
let pending = null;
let answer = { points: {}, faults: [] };
let message = "";
let asked = 0;
let retry;
let announced = setup.posted ? setup.revision : null;

const choice = () => ({ tool: fields.tool.value, brush: fields.brush.value, relic: fields.relic.value, selected });
const painted = (one) => notation({ ...one, text: undefined });
const sameGrid = (one, other) =>
  notation(one) === notation(other) &&
  JSON.stringify([one.cells, one.photo]) === JSON.stringify([other.cells, other.photo]);

const photo = photoSide(form, setup, {
  grid: () => grid,
  commit,
  show,
  say,
  tell(words) {
    message = words;
    show();
  },
});

const cells = listen(byId("cells"), {
  extend(path) {
    pending = photo.stroke(path) ?? stroke(grid, path, choice());
    switchOff(form);
    drawBoard(pending.grid, pending.selected);
  },
  end() {
    const done = pending;
    pending = null;
    selected = done.selected;
    commit(done.grid);
  },
  key(key) {
    if (photo.isBusy()) return null;
    if (/^\d$/.test(key) && fields.tool.value === "building" && selected) {
      commit(valued(grid, selected, Number(key)));
      return "done";
    }
    const tool = [...fields.tool].find(
      (input) => input.dataset.key === (key === "Backspace" ? "DELETE" : key.toUpperCase()),
    );
    if (!tool) return null;
    tool.checked = true;
    return tool.value in LANDS && tool.value !== "S" ? "apply and advance" : "apply";
  },
});

function describe(cell, index) {
  const parts = [
    say(cell.land ?? "blank"),
    cell.relic && say(cell.relic),
    cell.building && say("building", { n: cell.building }),
    cell.token && say("token"),
    cell.inhabitants && say("inhabitants", { n: cell.inhabitants }),
    cell.junk && say("junk"),
    cell.doubt && say("doubtful"),
  ];
  return [say("cell", { row: (index >> 3) + 1, column: (index % 8) + 1 }), ...parts.filter(Boolean)].join(", ");
}

function drawBoard(shown, building) {
  byId("land").innerHTML = drawing(
    shown,
    fields.tool.value === "building" ? building : null,
    answer.points,
    photo.view(),
  );
}

const underConstruction = () => fields.tool.value === "building" && selected && grid.values[selected] === undefined;
const realFaults = () =>
  answer.faults.filter(([, , code]) => !(underConstruction() && EXPECTED_WHILE_BUILDING.includes(code)));

function caption() {
  const tool = fields.tool.value;
  const left = grid.cells.filter((cell) => !cell.land).length;
  if (message) return [message];
  if (photo.isBusy()) return photo.caption() ?? [""];
  if (underConstruction() && cellsOf(grid, selected).length > 1)
    return [say(form.querySelector("[data-card]") ? "askCard" : "askPoints", { n: selected })];
  const [fault] = realFaults();
  if (fault) return [fault[0], true];
  if (photo.caption()) return photo.caption();
  if (tool in LANDS && tool !== "S") return [left && left < 64 ? say("left", { n: left }) : say("hint-land")];
  return [say(`hint-${tool}`)];
}

function show() {
  photo.show();
  if (selected && !cellsOf(grid, selected).length) selected = null;
  drawBoard(pending?.grid ?? grid, pending?.selected ?? selected);
  const faulty = realFaults().flatMap(([, list]) => list.split(" "));
  cells.forEach((cell, index) => {
    cell.setAttribute("aria-label", describe(grid.cells[index], index));
    cell.classList.toggle("faulty", faulty.includes(String(index)));
  });
  const [text, isFault] = caption();
  if (byId("caption").textContent !== text) byId("caption").textContent = text;
  byId("caption").classList.toggle("fault", Boolean(isFault));
  byId("undo").disabled = !past.length;
  byId("redo").disabled = !future.length;
  for (const options of form.querySelectorAll("[data-for]"))
    options.hidden = !options.dataset.for.split(" ").includes(fields.tool.value);
  showValue();
}

function showValue() {
  const value = grid.values[selected];
  const keys = [...form.querySelectorAll("[data-points]")];
  const cards = [...form.querySelectorAll("[data-card]")];
  for (const control of [...cards, ...keys, byId("other-points"), byId("card"), byId("demolish")])
    control.disabled = !selected;
  for (const key of cards) key.setAttribute("aria-pressed", key.dataset.card === value);
  for (const key of keys) key.setAttribute("aria-pressed", Number(key.dataset.points) === value);
  if (document.activeElement !== byId("other-points")) {
    byId("other-points").value = typeof value === "number" && (value < 0 || value >= keys.length) ? value : "";
  }
  const size = String(cellsOf(grid, selected).length);
  for (const option of byId("card").querySelectorAll("[data-size]")) {
    option.hidden = option.disabled = option.dataset.size !== size && option.value !== value;
  }
  byId("card").value = typeof value === "string" ? value : "";
}

// A pasted text has no cells until the server has read it.
const differsFrom = (other) => painted(grid) !== painted(other) || ![undefined, other.text].includes(grid.text);
const isUnsaved = () => differsFrom(setup.stored);

function revert() {
  fields.seen.value = setup.revision;
  fields.before.value = setup.stored.text;
  byId("unsaved").hidden = true;
  commit(setup.stored);
}

function remember() {
  const unsaved = Boolean(setup.stored) && isUnsaved();
  byId("unsaved")?.classList.toggle("settled", !unsaved);
  const start = { revision: Number(fields.seen.value), before: fields.before.value, unsaved };
  saveDraft(setup.draft, { ...start, grid, past: past.slice(-SAVED_HISTORY), future: future.slice(-SAVED_HISTORY) });
}

function settle() {
  if (fields.grid.value !== notation(grid)) fields.grid.value = notation(grid);
  message = "";
  answer = { ...answer, faults: [] };
  switchOff(form);
  remember();
  show();
  consult();
}

function commit(next) {
  if (!sameGrid(next, grid)) {
    past = [...past.slice(-HISTORY), grid];
    future = [];
    grid = next;
  }
  settle();
}

function travel(from, to) {
  if (!from.length) return;
  to.push(grid);
  grid = from.pop();
  settle();
}

/** Only the latest answer counts. Without one, the total greys out and the question is asked again. */
async function consult(file) {
  const turn = ++asked;
  clearTimeout(retry);
  form.classList.add("asking");
  const read = await photo.reread(grid);
  if (turn !== asked) return;
  if (read && read !== grid) {
    grid = read;
    fields.grid.value = notation(grid);
    remember();
    show();
  }
  const body = new FormData();
  body.set("grid", notation(grid).slice(0, setup.maxBytes + 1));
  if (file) body.set("file", file.slice(0, setup.maxBytes + 1));
  if (file || grid.text?.trim()) body.set("typed", "");
  const reply = read && (await ask(setup.preview, body));
  if (turn !== asked) return;
  if (reply) {
    answer = reply;
    if (message === say("offline") || message === say("unsent")) message = "";
    if (reply.state) adopt(reply.state, Boolean(file));
    if (reply.revision !== Number(fields.seen.value) && reply.revision !== announced)
      message = say("newer", { points: reply.stored });
    announced = reply.revision;
    showScore();
  } else {
    message = say(photo.dropSubmission() ? "unsent" : "offline");
    retry = setTimeout(() => consult(file), 3000);
  }
  form.classList.toggle("asking", !reply);
  show();
}

function adopt(state, fromFile) {
  if (fromFile) {
    past.push(grid);
    future = [];
    fields.grid.value = state.text;
  }
  grid = fromFile ? state : { ...grid, cells: state.cells, values: state.values };
  remember();
}

function showScore() {
  byId("total").textContent = answer.total;
  byId("verdict").innerHTML = answer.html;
  if (!answer.faults.length) form.querySelector("[data-until-mended]")?.remove();
  for (const button of form.querySelectorAll("[data-strip]")) {
    [button.querySelector("b").textContent, button.dataset.cells] = answer.lines[button.dataset.strip] ?? ["0", ""];
  }
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "tool") {
    message = "";
    selected = grid.cells.find((cell) => cell.building && grid.values[cell.building] === undefined)?.building ?? null;
    switchOff(form);
    show();
    // On a short phone, the keys for a building's points are below the screen.
    if (target.value === "building") form.querySelector(".card-keys, .point-keys").scrollIntoView({ block: "nearest" });
  } else if (target.id === "card") {
    commit(valued(grid, selected, target.value || undefined));
  } else if (target.name === "file" && target.files.length) {
    consult(target.files[0]).then(() => byId("cells").scrollIntoView({ block: "center" }));
    target.value = "";
  }
});
form.addEventListener("input", ({ target }) => {
  if (target.id === "other-points") {
    commit(valued(grid, selected, target.value && target.checkValidity() ? target.valueAsNumber : undefined));
  } else if (target.name === "grid") {
    const typed = { ...(target.value.trim() ? grid : blankGrid()), text: target.value };
    // A run of typing is one step to undo.
    if (grid.typing) grid = past.pop() ?? grid;
    commit({ ...typed, typing: true });
  }
});
form.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.points) commit(valued(grid, selected, Number(button.dataset.points)));
  if (button?.dataset.card) commit(valued(grid, selected, button.dataset.card));
  if (button?.id === "demolish") commit(demolished(grid, selected));
  if (button?.id === "clear") commit(blankGrid());
  if (button?.id === "revert") revert();
  if (button?.id === "undo") travel(past, future);
  if (button?.id === "redo") travel(future, past);
});
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input:not([type=file])")) event.preventDefault();
});
form.addEventListener("spotlight", ({ detail }) => {
  message = detail;
  show();
});
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.target.matches("textarea, input[type=number]")) return;
  const key = event.key.toLowerCase();
  if (key === "y" || (key === "z" && event.shiftKey)) travel(future, past);
  else if (key === "z") travel(past, future);
  else return;
  event.preventDefault();
});
window.addEventListener("online", () => consult());
submitWhenReachable(form, () => {
  message = say("unsent");
  show();
  byId("caption").scrollIntoView({ block: "nearest" });
});

/** Unsaved work comes back marked, with the revision that it started from. Any other draft is one undo away. */
function resume() {
  const draft = loadDraft(setup.draft);
  const given = grid;
  if (!draft) return;
  ({ grid, past, future } = draft);
  if (setup.posted || !(draft.revision === setup.revision || (draft.unsaved && differsFrom(given)))) {
    if (differsFrom(given)) past.push(grid);
    // A grid that comes back with a question keeps its photo.
    else if (grid.photo) return;
    grid = given;
  } else if (setup.stored && isUnsaved()) {
    fields.seen.value = draft.revision;
    fields.before.value = draft.before ?? fields.before.value;
    byId("unsaved").hidden = false;
  }
}

resume();
byId("texte").open = location.hash === "#texte";
settle();
