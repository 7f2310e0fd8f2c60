// Comforts on top of forms that work without them: turning a tile, its ghost on the board, stepping through a review.
let lastCategory;

function turnTile(form) {
  const turns = form.elements.turns;
  const angle = (parseInt(form.style.getPropertyValue("--turn"), 10) || 90 * turns.value) + 90;
  turns.value = (angle / 90) % 4;
  form.style.setProperty("--turn", `${angle}deg`);
  form.querySelector("[data-angle]").textContent = `${angle % 360}°`;
}

function showTile(form, tile) {
  form.elements.turns.value = 0;
  form.style.removeProperty("--turn");
  for (const ghost of form.querySelectorAll(".place use")) ghost.setAttribute("href", `#offer-${tile}`);
}

// One's own choice of cards starts from the category that was ticked last.
function tickCategory(radio) {
  if (radio.dataset.cards) lastCategory = radio;
  else
    lastCategory?.dataset.cards.split(" ").forEach((card, index) => {
      const select = radio.form.elements[`card_${index + 1}`];
      select.value = card;
      select.dispatchEvent(new Event("change"));
    });
}

function step(by) {
  const slider = document.querySelector("[data-stepper] input");
  slider.stepUp(by);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("[data-turn-tile]")) turnTile(target.closest("form"));
  if (target.matches(".step-tile [name=tile]")) {
    const isShown = target.form.querySelector(".place use").getAttribute("href") === `#offer-${target.value}`;
    if (isShown) turnTile(target.form);
    else showTile(target.form, target.value);
  }
  if (target.matches(".lineups [name=category]")) tickCategory(target);
  if (target.matches("[data-step]")) {
    event.preventDefault();
    step(Number(target.dataset.step));
  }
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && event.target.matches(".play input")) event.preventDefault();
  if (event.key?.toLowerCase() === "r" && event.target.closest("[data-stage]"))
    document.querySelector("[data-key-r]")?.click();
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && document.querySelector("[data-stepper]") && !event.target.matches("input, pre")) step(by);
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (document.querySelector("[data-stepper]")) history.replaceState(null, "", detail.pathInfo.finalRequestPath);
});
