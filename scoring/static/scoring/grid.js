// The editor's grid and what each tool does to it. The rules and the score are the server's.
// A grid is {cells, values}: 64 cells in reading order, and each building's points or card by its number.
// Over a photo it holds more, which `photo.js` describes.
const RELIC_MARKS = { unnamed: "*", window: "*f", chronicles: "*c", gadget: "*b", tube: "*t" };
const MAX_BUILDING_CELLS = 4;
const MAX_ON_BUILDING_CELL = 9;

export const LANDS = { F: "forest", D: "desert", A: "asphalt", H: "grass", E: "water", S: "water" };
export const blankGrid = () => ({ cells: Array.from({ length: 64 }, () => ({})), values: {} });
export const cellsOf = (grid, number) => grid.cells.flatMap((cell, index) => (cell.building === number ? [index] : []));

export function tileOf(index) {
  const corner = index & 0b110110;
  return [corner, corner + 1, corner + 8, corner + 9];
}

function sides(index) {
  const column = index % 8;
  return [index - 8, index + 8, column > 0 ? index - 1 : -1, column < 7 ? index + 1 : -1].filter(
    (side) => side >= 0 && side < 64,
  );
}

/** A grid that was pasted keeps its own text, faults and comments included, until it is painted on. */
export function notation(grid) {
  if (grid.text !== undefined) return grid.text;
  const words = grid.cells.map(
    (cell) =>
      (cell.land ?? ".") +
      (cell.building ?? "") +
      (cell.gear ? "+" : "") +
      (RELIC_MARKS[cell.relic] ?? "") +
      (cell.token ? "o" : "") +
      "@".repeat(cell.inhabitants ?? 0) +
      (cell.junk ? "x" : ""),
  );
  if (words.every((word) => word === ".")) return "";
  const rows = Array.from({ length: 8 }, (_, row) =>
    words
      .slice(8 * row, 8 * row + 8)
      .map((word) => word.padEnd(4))
      .join(" ")
      .trimEnd(),
  );
  const lines = Object.entries(grid.values).map(([number, value]) => `${number} = ${value}`);
  return `${[...rows, "", ...lines].join("\n").trimEnd()}\n`;
}

export function edited(grid, change) {
  const copy = { cells: grid.cells.map((cell) => ({ ...cell })), values: { ...grid.values } };
  if (grid.photo) copy.photo = { ...grid.photo };
  change(copy);
  for (const number of Object.keys(copy.values)) if (!cellsOf(copy, Number(number)).length) delete copy.values[number];
  return copy;
}

function set(cell, name, value) {
  if (value) cell[name] = value;
  else delete cell[name];
}

/** Over a photo, a terrain that the user sets or erases is an example, and is never read again. */
function give(cell, land) {
  set(cell, "land", land);
  set(cell, "given", Boolean(cell.look));
  delete cell.doubt;
}

function flood(grid, source) {
  for (const index of tileOf(source)) {
    grid.cells[index].land = "E";
    delete grid.cells[index].given;
  }
}

function blankZone(grid, start) {
  const zone = new Set(grid.cells[start].land ? [] : [start]);
  for (const index of zone) for (const side of sides(index)) if (!grid.cells[side].land) zone.add(side);
  return [...zone];
}

function paint(grid, path, { tool, brush }) {
  const reach = { cell: (index) => [index], tile: tileOf, fill: (index) => blankZone(grid, index) }[brush];
  if (brush !== "fill" && grid.cells[path[0]].land === "S") flood(grid, path[0]);
  // A stroke that brushes past a source leaves it whole.
  for (const index of path.flatMap(reach)) if (grid.cells[index].land !== "S") give(grid.cells[index], tool);
}

function placeSources(grid, path) {
  const land = grid.cells[path[0]].land === "S" ? null : "S";
  for (const index of path.flatMap(tileOf)) if (land || grid.cells[index].land === "S") give(grid.cells[index], land);
}

function stamp(grid, path, name, value) {
  const removing = grid.cells[path[0]][name] === value;
  for (const index of path) set(grid.cells[index], name, removing ? null : value);
}

function lodge(grid, path) {
  const first = grid.cells[path[0]];
  if (path.length === 1 && first.building)
    set(first, "inhabitants", ((first.inhabitants ?? 0) + 1) % (MAX_ON_BUILDING_CELL + 1));
  else stamp(grid, path, "inhabitants", 1);
}

function erase(grid, path) {
  const layers = ["junk", "inhabitants", "token", "building", "relic", "gear", "land"];
  for (const index of path) {
    const cell = grid.cells[index];
    const top = layers.find((name) => cell[name]);
    if (top !== "land") delete cell[top];
    else for (const other of cell.land === "S" ? tileOf(index) : [index]) give(grid.cells[other], null);
  }
}

/** A drag outlines a building. Taps add to the selected one until it has its points, and take its cells back. */
function build(grid, path, selected) {
  const touched = grid.cells[path[0]].building;
  if (touched && path.length === 1) {
    if (touched === selected && grid.values[touched] === undefined) delete grid.cells[path[0]].building;
    return touched;
  }
  const open = grid.values[selected] === undefined ? cellsOf(grid, selected) : [];
  const goesOn =
    open.length < (path.length === 1 ? MAX_BUILDING_CELLS : 2) && sides(path[0]).some((side) => open.includes(side));
  let number = touched ?? (goesOn ? selected : 1);
  if (!touched && !goesOn) while (cellsOf(grid, number).length) number++;
  for (const index of path) {
    if (!grid.cells[index].building && cellsOf(grid, number).length < MAX_BUILDING_CELLS)
      grid.cells[index].building = number;
  }
  return number;
}

/** The grid after one stroke through the cells of `path`, and the building that is then selected. */
export function stroke(before, path, choice) {
  let selected = choice.selected;
  const grid = edited(before, (grid) => {
    if (choice.tool === "S") placeSources(grid, path);
    else if (choice.tool in LANDS) paint(grid, path, choice);
    else if (choice.tool === "relic") stamp(grid, path, "relic", choice.relic);
    else if (choice.tool === "inhabitant") lodge(grid, path);
    else if (choice.tool === "building") selected = build(grid, path, selected);
    else if (choice.tool === "eraser") erase(grid, path);
    else stamp(grid, path, choice.tool, true);
  });
  return { grid, selected };
}

/** The grid once the user has named the terrain of these cells. */
export const named = (grid, cells, land) =>
  edited(grid, (grid) => {
    if (land === "S") for (const index of cells.flatMap(tileOf)) give(grid.cells[index], land);
    else paint(grid, cells, { tool: land, brush: "cell" });
  });

export const valued = (grid, number, value) =>
  edited(grid, (grid) => {
    if (value === undefined) delete grid.values[number];
    else grid.values[number] = value;
  });

export const demolished = (grid, number) =>
  edited(grid, (grid) => {
    for (const index of cellsOf(grid, number)) delete grid.cells[index].building;
  });
