// The same picture as scoring/drawing.py, drawn here so that painting never waits for the network.
import { cellsOf, LANDS, tileOf } from "./grid.js";

const INK = "#2c1d16";
const ROOFS = { violet: "#dcc6f5", orange: "#ffcf99" };
const corner = (index) => [(index % 8) * 10, (index >> 3) * 10];

function use(symbol, index) {
  const [x, y] = corner(index);
  return `<use href="#rt-${symbol}" x="${x}" y="${y}"/>`;
}

function text(words, index, dx, dy, size) {
  const [x, y] = corner(index);
  return `<text x="${x + dx}" y="${y + dy}" font-size="${size}" font-weight="700" text-anchor="middle" fill="${INK}">${words}</text>`;
}

function building(grid, number, selected, cardPoints) {
  const cells = cellsOf(grid, number);
  const path = cells
    .map((index) => {
      const [x, y] = corner(index);
      const start = `M${x + 5} ${y + 5}`;
      const right = index % 8 < 7 && cells.includes(index + 1);
      const below = cells.includes(index + 8);
      return `${start}h${right ? 10 : 0.01}${below ? `${start}v10` : ""}${right && below && cells.includes(index + 9) ? `${start}h10v10h-10z` : ""}`;
    })
    .join("");
  const value = grid.values[number];
  const isCard = typeof value === "string";
  const roof = isCard ? ROOFS[value.split(" ").pop()] : "#fff7e6";
  const walls = [...(selected ? [["#ff3d7f", 10]] : []), [INK, 8.2], [roof, 7]];
  const points = String((isCard ? cardPoints[number] : value) ?? "?").replace("-", "−");
  return (
    walls
      .map(
        ([colour, width]) =>
          `<path d="${path}" fill="${colour}" stroke="${colour}" stroke-width="${width}" stroke-linecap="square"/>`,
      )
      .join("") +
    text(`n°${number}`, cells[0], 5, 7.4, 3.2) +
    (cells.length > 1 ? text(points, cells[cells.length - 1], 5, 7.6, 6) : "")
  );
}

export function drawing(grid, selected, cardPoints) {
  const each = (draw) => grid.cells.map((cell, index) => draw(cell, index) || "").join("");
  const numbers = [...new Set(grid.cells.map((cell) => cell.building).filter(Boolean))];
  return (
    each((cell, index) => use(LANDS[cell.land] ?? "gap", index)) +
    each((cell, index) => cell.land === "S" && tileOf(index)[0] === index && use("source", index)) +
    use("tiles", 0) +
    each((cell, index) => (cell.relic ? use(`relic-${cell.relic}`, index) : cell.gear && use("gear", index))) +
    numbers.map((number) => building(grid, number, number === selected, cardPoints)).join("") +
    each((cell, index) => cell.token && use("token", index)) +
    each((cell, index) => cell.junk && use("junk", index)) +
    each((cell, index) => cell.inhabitants && use(cell.building ? "lodger" : "inhabitant", index)) +
    each((cell, index) => cell.inhabitants > 1 && use("badge", index) + text(cell.inhabitants, index, 3.4, 2.9, 2.8))
  );
}
