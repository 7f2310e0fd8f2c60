// Comforts for the deck pages, which all work without them.
import { byId } from "../site/page.js";

const words = document.querySelector("script[data-too-heavy]").dataset;
const MEGABYTE = 1024 * 1024;

function countSelection(form, changed) {
  const everything = form.elements.everything;
  const boxes = [...form.querySelectorAll("[name=cards]")];
  if (changed === everything)
    boxes.forEach((box) => {
      box.checked = everything.checked;
    });
  const unticked = boxes.filter((box) => !box.checked).map((box) => box.value);
  if (unticked.length === boxes.length) everything.checked = false;
  // The selection reaches past this page, so the server is told which cards to spare.
  const spared = everything.checked ? unticked : [];
  form.elements.except.value = spared.join(",");
  everything.indeterminate = spared.length > 0;
  form.querySelector("output").value = everything.checked
    ? everything.dataset.count - spared.length
    : boxes.length - unticked.length;
}

// Says so before a long upload rather than after it.
function checkLimits(input) {
  const { mostBytes, mostFiles } = input.dataset;
  const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
  let fault = "";
  if (bytes > mostBytes) fault = words.tooHeavy.replace("{limit}", mostBytes / MEGABYTE);
  else if (input.files.length > mostFiles) fault = words.tooMany.replace("{limit}", mostFiles);
  input.setCustomValidity(fault);
  if (fault) input.reportValidity();
}

function previewPicture(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file), alt: file.name });
  const figure = Object.assign(document.createElement("figure"), { className: "card card-image" });
  // Few browsers can show a HEIC photo: its name then stands in for it.
  image.addEventListener("error", () => Object.assign(figure, { className: "empty", textContent: file.name }));
  figure.append(image);
  byId("preview").replaceChildren(figure);
}

document.addEventListener("change", ({ target }) => {
  if (target.matches(".selection [type=checkbox]")) countSelection(target.form, target);
  if (target.matches("[data-most-bytes]")) checkLimits(target);
  if (target.matches("#card-form [type=file]") && target.files.length) previewPicture(target.files[0]);
});

document.addEventListener("submit", ({ submitter }) => {
  if (!submitter?.dataset.busy) return;
  const label = submitter.textContent;
  Object.assign(submitter, { textContent: submitter.dataset.busy, disabled: true });
  addEventListener("pageshow", () => Object.assign(submitter, { textContent: label, disabled: false }));
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest(".deck-menu > summary")) document.querySelector(".deck-menu[open]")?.removeAttribute("open");
});

addEventListener("pageshow", () => {
  const form = document.querySelector(".selection output")?.form;
  if (form) countSelection(form);
});
