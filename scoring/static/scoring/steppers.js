// The pad's − and + keys, and the lines that are asked only of those who have the building.
const numberIn = (box) => Number.parseInt(box.value, 10) || 0;
const MAX_COPIES = 15;

/** One stepper for each value, and one at least. */
export function fillEachCopy(list, values) {
  while (list.children.length > Math.max(values.length, 1)) list.lastElementChild.remove();
  while (list.children.length < values.length) list.append(list.lastElementChild.cloneNode(true));
  list.querySelectorAll("input").forEach((box, index) => {
    box.value = values[index] ?? "";
  });
}

/** How many copies the column of this box has, of the buildings that its line is about. */
function copiesFor(box) {
  const column = box.name.split("-")[0];
  const lines = box.closest("[data-needs]").dataset.needs.split(" ");
  return Math.min(
    MAX_COPIES,
    lines.reduce((sum, line) => sum + Math.max(0, numberIn(box.form.elements[`${column}-${line}`])), 0),
  );
}

/** `changed` is the box that was just written in, if any: only a change of copies takes figures away. */
export function followCopies(form, changed) {
  for (const row of form.querySelectorAll("[data-needs]")) {
    const { kind } = row.dataset;
    const controls = [...row.querySelectorAll("td > .pad-stepper, .each-copy")];
    for (const control of controls) {
      const boxes = [...control.querySelectorAll("input")];
      const copies = copiesFor(boxes[0]);
      const trims = changed && boxes[0].name.startsWith(`${changed.name}_`);
      const values = boxes.map((box) => box.value);
      if (kind === "each") {
        const length = trims || !values.slice(copies).some(Boolean) ? copies : values.length;
        fillEachCopy(
          control,
          Array.from({ length }, (_, index) => values[index]),
        );
      }
      if (kind === "edge" && trims && numberIn(boxes[0]) > copies) boxes[0].value = copies || "";
      control.hidden = !copies && !boxes[0].value;
    }
    row.hidden = controls.every((control) => control.hidden) && !row.querySelector(".counted");
    if ("forAll" in row.dataset) for (const control of controls) control.hidden = row.hidden;
  }
}

export function listenToSteppers(form) {
  form.addEventListener("click", ({ target }) => {
    const key = target.closest("[data-step]");
    if (!key) return;
    const box = key.parentElement.querySelector("input");
    const most = box.closest("[data-kind=edge]") ? copiesFor(box) : Number(box.dataset.most);
    const value = Math.max(0, Math.min(most, numberIn(box) + Number(key.dataset.step)));
    // Back from 1, the box is empty again: a slip must not make a column count as entered.
    box.value = value || (box.value ? "" : "0");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
  form.addEventListener("input", ({ target }) => followCopies(form, target));
}
