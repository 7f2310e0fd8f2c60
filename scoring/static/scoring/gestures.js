// Turns fingers, the mouse and the keyboard into strokes: lists of cells, in the order they were crossed.
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// A drag takes a cell only near its middle, so that cutting a corner does not paint the neighbour.
const MARGIN = 0.14;

/** Builds the 64 cells in `board`, and calls `on.extend(path)` as a stroke grows, `on.end()`, and `on.key(key, index)`. */
export function listen(board, on) {
  const cells = [];
  for (let row = 0; row < 8; row++) {
    const line = board.appendChild(document.createElement("div"));
    line.setAttribute("role", "row");
    for (let column = 0; column < 8; column++) {
      const cell = line.appendChild(document.createElement("div"));
      cell.setAttribute("role", "gridcell");
      cell.tabIndex = cells.length ? -1 : 0;
      cells.push(cell);
    }
  }

  let path = [];
  let pointer = null;
  let last = null;

  function cross(index) {
    if (path.includes(index)) return;
    path.push(index);
    on.extend([...path]);
  }

  function end() {
    if (path.length) on.end();
    path = [];
    pointer = null;
  }

  function focus(index) {
    cells.forEach((cell, other) => {
      cell.tabIndex = other === index ? 0 : -1;
    });
    cells[index].focus({ preventScroll: pointer !== null });
  }

  function position(event) {
    const box = board.getBoundingClientRect();
    return [(8 * (event.clientX - box.left)) / box.width, (8 * (event.clientY - box.top)) / box.height];
  }

  const cellAt = (x, y) => 8 * Math.min(7, Math.max(0, Math.floor(y))) + Math.min(7, Math.max(0, Math.floor(x)));
  const wellInside = (value) => value > 0 && value < 8 && Math.abs((value % 1) - 0.5) < 0.5 - MARGIN;

  board.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    end();
    pointer = event.pointerId;
    board.setPointerCapture(pointer);
    last = position(event);
    focus(cellAt(...last));
    cross(cellAt(...last));
  });
  board.addEventListener("pointermove", (event) => {
    if (event.pointerId !== pointer) return;
    const [x, y] = position(event);
    // A quick drag reports few points: walk the line between them.
    const steps = Math.ceil(8 * Math.hypot(x - last[0], y - last[1]));
    for (let step = 1; step <= steps; step++) {
      const point = [last[0] + ((x - last[0]) * step) / steps, last[1] + ((y - last[1]) * step) / steps];
      if (point.every(wellInside)) cross(cellAt(...point));
    }
    last = [x, y];
  });
  for (const type of ["pointerup", "pointercancel"])
    board.addEventListener(type, (event) => event.pointerId === pointer && end());
  // Otherwise a brisk stroke counts as a fling, and the browser spends the next tap on stopping it.
  board.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
  board.addEventListener("contextmenu", (event) => event.preventDefault());
  // Screen readers and voice control click without a pointer.
  board.addEventListener("click", (event) => {
    if (event.detail || event.pointerType || !cells.includes(event.target)) return;
    cross(cells.indexOf(event.target));
    end();
  });

  board.addEventListener("keydown", (event) => {
    const index = cells.indexOf(event.target);
    if (index < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const [down, right] = ARROWS[event.key];
      const next = cellAt((index % 8) + right, (index >> 3) + down);
      if (event.shiftKey) [index, next].forEach(cross);
      else end();
      focus(next);
    } else if (event.key === "Home" || event.key === "End") {
      focus(event.key === "Home" ? index & ~7 : index | 7);
    } else {
      const action = event.key === " " || event.key === "Enter" ? "apply" : on.key(event.key);
      if (!action) return;
      if (action !== "done") {
        end();
        cross(index);
        end();
      }
      if (action === "apply and advance") focus(Math.min(63, index + 1));
    }
    event.preventDefault();
  });
  board.addEventListener("keyup", (event) => event.key === "Shift" && pointer === null && end());
  board.addEventListener("focusout", (event) => !board.contains(event.relatedTarget) && pointer === null && end());
  return cells;
}
