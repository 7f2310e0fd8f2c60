// The pad's unsaved counts, a draft for each column. They come back marked, and never over what was saved since.
// A draft holds `changes`, the boxes' values by line, and an `offer`: changes made to an older revision.
import { byId } from "../site/page.js";
import { dropDraft, loadDraft, saveDraft } from "./drafts.js";
import { fillEachCopy } from "./steppers.js";

const { columns, lines } = JSON.parse(byId("pad-setup").textContent);
const boxesOf = (column, line) => [...document.getElementsByName(`p${column.id}-${line}`)];
const typed = (column, line) =>
  boxesOf(column, line)
    .map((box) => box.value.trim())
    .filter(Boolean);
const stored = (column, line) => [column.base?.[line] ?? []].flat().map(String);
const anyOf = (changes) => (Object.keys(changes ?? {}).length ? changes : undefined);

function unlikeStored(column, changes) {
  const text = (values) => values.join(" ") || (column.base ? "0" : "");
  const differing = Object.entries(changes ?? {}).filter(
    ([line, values]) => line in lines && text(values) !== text(stored(column, line)),
  );
  return anyOf(Object.fromEntries(differing));
}

const everyLine = (valuesOf) => Object.fromEntries(Object.keys(lines).map((line) => [line, valuesOf(line)]));
const changesIn = (column) =>
  column.seen === null
    ? undefined
    : unlikeStored(
        column,
        everyLine((line) => typed(column, line)),
      );

function fill(column, changes) {
  for (const [line, values] of Object.entries(changes)) {
    const [box] = boxesOf(column, line);
    if (!box) continue;
    const list = box.closest(".building-points");
    if (list) list.replaceChildren(...[...values, ""].map((value) => Object.assign(box.cloneNode(), { value })));
    else if (box.closest(".each-copy")) fillEachCopy(box.closest(".each-copy"), values);
    else box.value = values[0] ?? "";
  }
}

function announce(id, changes) {
  byId(id).hidden = !changes;
  const told = Object.entries(changes ?? {})
    .filter(([line]) => line in lines)
    .map(([line, values]) => `${lines[line]}\u00a0${values.join(" + ") || 0}`);
  byId(id).querySelector("strong").textContent = told.join(", ");
}

function remember(column) {
  const changes = changesIn(column);
  if (changes || column.offer)
    saveDraft(column.draft, { revision: column.seen, first: !column.base, changes, offer: column.offer });
  else dropDraft(column.draft);
  for (const line of Object.keys(lines)) {
    for (const box of boxesOf(column, line)) box.classList.toggle("unsaved", line in (changes ?? {}));
  }
  // The notice keeps its room while someone types, so that no box moves under the finger.
  byId(`unsaved-${column.id}`).classList.toggle("settled", !changes);
}

/** A draft of the whole pad holds every box of every column, changed or not. */
function partOf(whole, column) {
  const field = (line) => whole?.fields?.[`p${column.id}-${line}`];
  if (field("junk")?.revision !== column.seen) return null;
  return {
    revision: column.seen,
    changes: unlikeStored(
      column,
      everyLine((line) => field(line)?.values.filter(Boolean) ?? []),
    ),
  };
}

function resume(column, draft) {
  column.offer = draft?.offer;
  if (draft?.changes && !column.posted) {
    if (draft.revision === column.seen) {
      fill(column, draft.changes);
      announce(`unsaved-${column.id}`, draft.changes);
    } else {
      // In a first entry, the boxes left empty were meant as 0.
      const meant = draft.first ? everyLine((line) => draft.changes[line] ?? []) : draft.changes;
      const offer = { ...draft.offer, ...meant };
      column.offer = column.seen === null ? offer : unlikeStored(column, offer);
    }
  }
  if (column.offer && column.seen !== null && location.hash === `#reprendre-${column.id}`) take(column);
  announce(`offer-${column.id}`, column.offer);
  remember(column);
}

function take(column) {
  fill(column, column.offer);
  column.offer = undefined;
  announce(`unsaved-${column.id}`, changesIn(column));
}

/** Calls `onFilled` whenever it has written in the boxes. */
export function keepDrafts(form, onFilled) {
  const whole = loadDraft(form.dataset.draft);
  for (const column of columns) resume(column, loadDraft(column.draft) ?? partOf(whole, column));
  dropDraft(form.dataset.draft);
  onFilled();

  form.addEventListener("input", ({ target }) => {
    const column = columns.find(({ id }) => target.name.startsWith(`p${id}-`));
    if (column) remember(column);
  });
  form.addEventListener("click", ({ target: { dataset } }) => {
    const column = columns.find(({ id }) => String(id) === (dataset.take ?? dataset.drop ?? dataset.revert));
    if (!column) return;
    if (dataset.take) take(column);
    if (dataset.drop) column.offer = undefined;
    if (dataset.revert) {
      fill(
        column,
        everyLine((line) => stored(column, line)),
      );
      announce(`unsaved-${column.id}`);
    }
    announce(`offer-${column.id}`, column.offer);
    remember(column);
    onFilled();
  });
}
