// The editor over a photo: taking it, one example of each terrain, and the doubts to confirm.
// The grid holds what undo must restore: `photo` ({id, known, skipped, afresh}), and each cell's `look`, whether its
// terrain was `given` by the user, and its `doubt`. The picture itself stays in this tab until the grid is saved.
import { byId, tryFetch, tryStorage } from "../site/page.js";
import { lookAt, shrunk } from "./camera.js";
import { cornerEditor } from "./corners.js";
import { blankGrid, cellsOf, edited, LANDS, named, notation } from "./grid.js";

const DOUBLE_TAP_MS = 350;

const isRead = (grid) => Boolean(grid.cells[0].look) && grid.text === undefined;
const doubtful = (grid, level) =>
  grid.cells.flatMap((cell, index) => (cell.doubt && (!level || cell.doubt === level) ? [index] : []));

/** `editor` gives its `grid()`, and lets this `commit` another, `show` itself again, `tell` a message and `say` words. */
export function photoSide(form, setup, editor) {
  const { say } = editor;
  const fields = form.elements;
  const corners = cornerEditor(byId("stage"));
  const fresh = new WeakSet();
  let picture = tryStorage(() => JSON.parse(sessionStorage.getItem(setup.draft)));
  /** A photo on its way: {photo, corners, refusal}. */
  let sending = null;
  let cropping = false;
  /** While doubts are asked about: {level}, and the `submitter` that waits for the last one. */
  let asking = null;
  let drawn = false;
  let wasTeaching = false;
  let lastTap = {};

  const ownPicture = () => (picture && picture.id === editor.grid().photo?.id ? picture : null);
  const background = () => ownPicture()?.straight ?? (editor.grid().photo ? null : setup.keptPhoto);
  const store = () => tryStorage(() => sessionStorage.setItem(setup.draft, JSON.stringify(picture)));

  function body() {
    const data = new FormData();
    data.set("csrfmiddlewaretoken", fields.csrfmiddlewaretoken.value);
    if (!setup.stored) data.set("alone", "");
    return data;
  }

  /** The terrain of which an example is awaited. */
  function lacking() {
    const grid = editor.grid();
    if (!isRead(grid) || !ownPicture() || grid.photo.known === undefined) return null;
    const settled =
      grid.photo.known + grid.photo.skipped + grid.cells.map((cell) => (cell.given && cell.land) || "").join("");
    return Object.keys(LANDS).find((letter) => !settled.includes(letter)) ?? null;
  }

  function question() {
    const grid = editor.grid();
    const [index] = asking ? [...doubtful(grid, "decisive"), ...doubtful(grid, asking.level)] : [];
    if (index === undefined) return null;
    const cell = grid.cells[index];
    return { index, cell, cells: cell.building ? cellsOf(grid, cell.building) : [index] };
  }

  function step() {
    const grid = editor.grid();
    if (sending) return sending.refusal ? "refused" : "waiting";
    if (cropping && ownPicture()) return "cropping";
    if (isRead(grid) && grid.photo.known === undefined) return "waiting";
    if (lacking()) return "teaching";
    return question() ? "asking" : "";
  }

  async function send(photo, moved) {
    const errand = { photo, corners: moved };
    sending = errand;
    asking = null;
    editor.tell("");
    const seen = await lookAt(setup.look, body(), moved ? photo : ((await shrunk(photo)) ?? photo), moved);
    if (sending !== errand) return;
    if ("refusal" in seen) {
      errand.refusal = seen.refusal || say("photoUnsent");
      editor.show();
      return;
    }
    const { looks, ...rest } = seen;
    picture = { ...rest, id: moved ? picture.id : Math.random().toString(36).slice(2, 14) };
    store();
    sending = null;
    drawn = false;
    wasTeaching ||= !moved;
    cropping = picture.flaws.includes("no_corners");
    if (cropping) corners.open(picture);
    editor.commit(
      edited(moved ? editor.grid() : blankGrid(), (grid) => {
        grid.photo ??= { id: picture.id, skipped: "" };
        const isPaintedByHand = grid.cells.some((cell) => cell.land && !cell.look);
        if (isPaintedByHand) return;
        grid.cells.forEach((cell, index) => {
          cell.look = looks[index];
        });
        if (picture.flaws.includes("unreadable")) stopReading(grid);
      }),
    );
  }

  function stopReading(grid) {
    for (const cell of grid.cells) {
      if (cell.look && !cell.given) delete cell.land;
      delete cell.look;
      delete cell.doubt;
    }
  }

  /** The grid with the terrains that the server proposes for it, or null when it does not answer. */
  async function reread(grid) {
    if (!isRead(grid) || fresh.has(grid)) return grid;
    const data = body();
    const cells = grid.cells.map((cell) => (cell.given ? cell : { ...cell, land: "F" }));
    data.set("grid", notation({ ...grid, cells }));
    data.set("looks", grid.cells.map((cell) => cell.look).join(""));
    data.set("given", grid.cells.map((cell) => (cell.given && cell.land) || "-").join(""));
    data.set("photo", grid.photo.id);
    if (grid.photo.afresh) data.set("afresh", "");
    const response = await tryFetch(setup.terrains, { method: "POST", body: data });
    const answer = response?.ok ? await response.json().catch(() => null) : null;
    // A column that is gone or closed is explained by the page that saving leads to.
    if (!answer && ![403, 404].includes(response?.status)) return null;
    const read = edited(grid, ({ cells, photo }) => {
      photo.known ??= answer?.known ?? "";
      cells.forEach((cell, index) => {
        delete cell.doubt;
        if (cell.given || !answer) return;
        cell.land = answer.letters[index];
        if (answer.unsure.includes(index)) cell.doubt = answer.decisive.includes(index) ? "decisive" : "harmless";
      });
    });
    fresh.add(read);
    return read;
  }

  function caption() {
    const flaw = ownPicture()?.flaws[0];
    const current = step();
    if (current === "waiting" || current === "refused") return sending ? [""] : null;
    if (current === "cropping") return flaw === "no_corners" ? [say(flaw), true] : [say("cropping")];
    if (current === "asking") return [say(question().cell.doubt)];
    if (current === "teaching") return flaw === "blurred" ? [say(flaw), true] : [say("teaching")];
    if (!(fields.tool.value in LANDS) || fields.tool.value === "S") return null;
    if (flaw === "unreadable") return [say(flaw), true];
    return isRead(editor.grid()) ? [say("correcting")] : null;
  }

  function showQuestion({ index, cell }) {
    const place = { row: (index >> 3) + 1, column: (index % 8) + 1, n: cell.building };
    for (const button of form.querySelectorAll("[data-answer]")) {
      button.classList.toggle("proposed", button.value === cell.land);
      button.hidden = button.value === "S" && Boolean(cell.building);
    }
    return say(cell.building ? "askBuilding" : "askCell", place);
  }

  function show() {
    const grid = editor.grid();
    const current = step();
    form.dataset.step = current;
    for (const part of form.querySelectorAll("[data-steps]"))
      part.hidden = !part.dataset.steps.split(" ").includes(current);
    const prompt = {
      waiting: () => say("reading"),
      refused: () => sending.refusal,
      teaching: () => say(`teach-${lacking()}`),
      asking: () => showQuestion(question()),
    }[current]?.();
    if (byId("prompt").textContent !== (prompt ?? "")) byId("prompt").textContent = prompt ?? "";
    for (const item of form.querySelectorAll("[data-teach]"))
      item.classList.toggle("awaited", item.dataset.teach === lacking());

    const source = drawn ? null : background();
    if (!source) byId("picture").removeAttribute("href");
    else if (byId("picture").getAttribute("href") !== source) byId("picture").setAttribute("href", source);
    const doubts = new Set(doubtful(grid).map((index) => -grid.cells[index].building || index)).size;
    byId("check").hidden = Boolean(current) || !doubts;
    byId("check").textContent = say("check", { n: doubts });
    byId("total").classList.toggle("unsure", doubtful(grid, "decisive").length > 0);
    byId("shoot").hidden = Boolean(current || grid.photo) || grid.cells.some((cell) => cell.land);
    byId("see-drawing").hidden = !background();
    byId("see-drawing").setAttribute("aria-pressed", drawn);
    byId("crop").hidden = !ownPicture();
    byId("afresh").hidden = !ownPicture() || !isRead(grid);
    if (fields.kept_photo) showKeeping();
    if (!current) goOn(grid);
  }

  function showKeeping() {
    const own = ownPicture();
    byId("keeping").hidden = !own && !setup.keptPhoto;
    if (own) byId("keep").checked = Boolean(own.keep);
    fields.kept_photo.value = byId("keep").checked ? (own?.straight ?? "") : setup.keptPhoto ? "forget" : "";
  }

  /** What follows the last example, and the last answer. */
  function goOn(grid) {
    if (!fresh.has(grid)) return;
    if (wasTeaching) {
      wasTeaching = false;
      fields.tool.value = "relic";
      editor.tell(say(ownPicture()?.flaws.includes("blurred") ? "blurred" : "proposal"));
    }
    const waiting = asking;
    asking = null;
    // A form cannot be sent from inside its own submit event.
    if (waiting && "submitter" in waiting) setTimeout(() => form.requestSubmit(waiting.submitter));
  }

  const change = (act) => editor.commit(edited(editor.grid(), act));
  const actions = {
    shoot: () => byId("camera").click(),
    choose: () => byId("gallery").click(),
    again: () => send(sending.photo, sending.corners),
    straighten: () => send(picture.whole, corners.corners()),
    crop() {
      cropping = true;
      corners.open(picture);
    },
    leave() {
      if (sending) sending = null;
      else if (cropping) cropping = false;
      else if (asking) asking = null;
      else change(stopReading);
    },
    skip() {
      const letter = lacking();
      change(({ photo }) => {
        photo.skipped += letter;
      });
    },
    afresh() {
      wasTeaching = true;
      change((grid) => {
        grid.photo = { id: picture.id, known: "", skipped: "", afresh: true };
        for (const cell of grid.cells) delete cell.given;
      });
    },
    check() {
      asking = {};
    },
    draw() {
      drawn = !drawn;
    },
  };

  form.addEventListener("click", ({ target, timeStamp }) => {
    const button = target.closest("[data-photo], [data-answer]");
    // A double tap must not answer the next question, or skip the next terrain.
    if (!button || (button === lastTap.button && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS)) return;
    lastTap = { button, timeStamp };
    const asked = question();
    if (button.dataset.photo) actions[button.dataset.photo]();
    // Until the server has weighed the last answer, the next question may change.
    else if (asked && fresh.has(editor.grid())) editor.commit(named(editor.grid(), asked.cells, button.value));
    editor.tell("");
    byId("board").scrollIntoView({ block: "nearest" });
  });
  form.addEventListener("change", ({ target }) => {
    if (target.id === "keep") {
      if (ownPicture()) picture.keep = target.checked;
      store();
      showKeeping();
    } else if (target.matches("#camera, #gallery") && target.files.length) {
      send(target.files[0]);
      target.value = "";
      byId("board").scrollIntoView({ block: "nearest" });
    }
  });
  form.addEventListener("submit", (event) => {
    const grid = editor.grid();
    if (!isRead(grid) || (fresh.has(grid) && !doubtful(grid, "decisive").length)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    asking = { level: "decisive", submitter: event.submitter };
    editor.commit(grid);
    byId("board").scrollIntoView({ block: "nearest" });
  });

  return {
    reread,
    caption,
    show,
    isBusy: () => Boolean(step()),
    /** Nothing is sent later in the user's place. Says whether something was waiting. */
    dropSubmission() {
      return Boolean(asking) && "submitter" in asking && delete asking.submitter;
    },
    /** How `draw.js` must draw the grid. */
    view: () => ({
      overPhoto: !drawn && Boolean(background()),
      teaching: step() === "teaching",
      asked: step() === "asking" ? question().cells : [],
    }),
    /** The grid after a stroke that a step of the photo takes for itself, or null. */
    stroke(path) {
      const grid = editor.grid();
      if (!step()) return null;
      const index = path[path.length - 1];
      const isExample = step() === "teaching" && !grid.cells[index].given;
      return { grid: isExample ? named(grid, [index], lacking()) : grid, selected: null };
    },
  };
}
