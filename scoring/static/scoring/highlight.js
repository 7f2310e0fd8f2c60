// Tapping a line of the score lights up its cells, and dims the rest of the board.
const indexes = (list) => (list ? list.split(" ").map(Number) : []);
const square = (index) => `M${(index % 8) * 10} ${(index >> 3) * 10}h10v10h-10z`;

export function outline(cells) {
  return cells
    .map((index) => {
      const [x, y] = [(index % 8) * 10, (index >> 3) * 10];
      return (
        (cells.includes(index - 8) ? "" : `M${x} ${y}h10`) +
        (cells.includes(index + 8) ? "" : `M${x} ${y + 10}h10`) +
        (x > 0 && cells.includes(index - 1) ? "" : `M${x} ${y}v10`) +
        (x < 70 && cells.includes(index + 1) ? "" : `M${x + 10} ${y}v10`)
      );
    })
    .join("");
}

export function switchOff(scope) {
  scope.querySelector(".spotlight")?.remove();
  for (const button of scope.querySelectorAll("[data-cells][aria-pressed=true]"))
    button.setAttribute("aria-pressed", "false");
}

document.addEventListener("click", (event) => {
  const button = event.target.closest(".explained [data-cells]");
  if (!button) return;
  const scope = button.closest(".explained");
  const wasLit = button.getAttribute("aria-pressed") === "true";
  switchOff(scope);
  if (!wasLit) {
    const groups = button.dataset.cells.split(",").map(indexes);
    const [cells, evidence] = [groups.flat(), indexes(button.dataset.evidence)];
    const dimmed = Array.from({ length: 64 }, (_, index) => index).filter(
      (index) => !cells.includes(index) && !evidence.includes(index),
    );
    const board = scope.querySelector("div.grid-board");
    button.setAttribute("aria-pressed", "true");
    board.querySelector("svg").insertAdjacentHTML(
      "beforeend",
      `<g class="spotlight" data-lit="${cells.join(" ")}">
      <path class="veil" d="${dimmed.map(square).join("")}"/><path class="evidence" d="${outline(evidence)}"/><path class="lit" d="${groups.map(outline).join("")}"/></g>`,
    );
    if (cells.length) board.scrollIntoView({ block: "nearest" });
  }
  scope.dispatchEvent(
    new CustomEvent("spotlight", { detail: wasLit ? "" : button.textContent.replace(/\s+/g, " ").trim() }),
  );
});
