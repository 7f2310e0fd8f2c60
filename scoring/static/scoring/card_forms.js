// A card's form shows only the options that its condition uses, and a known card fills it in.
import { byId } from "../site/page.js";

const known = JSON.parse(byId("known-cards")?.textContent ?? "null");

for (const card of document.querySelectorAll(".card-form")) {
  const field = (name) => card.closest("form").elements[`${card.dataset.prefix}-${name}`];
  const options = card.querySelector(".card-options");

  const showOptions = () => {
    const [kind] = field("condition").value.split(":");
    for (const row of options.querySelectorAll("[data-kinds]"))
      row.hidden = !row.dataset.kinds.split(" ").includes(kind);
    options.hidden = !options.querySelector("[data-kinds]:not([hidden])");
    options.open = true;
  };

  const fill = (values) => {
    for (const name of ["name", "colour", "points", "bonus", "condition", "every", "limit"])
      field(name).value = values[name] ?? "";
    for (const name of ["diagonals", "ties_win", "once"]) field(name).checked = Boolean(values[name]);
    field("known").value = "";
  };

  card.addEventListener("change", ({ target }) => {
    if (target === field("known") && target.value) fill(known[target.value]);
    showOptions();
  });
  // A phone's "next" key is Enter, which would send the form with its first card half typed.
  card.addEventListener("keydown", (event) => {
    const next = { name: "points", points: "bonus", bonus: "condition" }[event.target.name?.split("-")[1]];
    if (event.key !== "Enter" || !next) return;
    event.preventDefault();
    field(next).focus();
  });
  for (const name of ["name", "points", "bonus"]) field(name).enterKeyHint = "next";
  showOptions();
}
