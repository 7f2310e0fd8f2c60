// The same picture as scoring/drawing.py, drawn here so that painting never waits for the network.
import { cellsOf, LANDS, tileOf } from "./grid.js";
import { outline } from "./highlight.js";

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

/** A terrain's swatch in the corner of its cell, which leaves the photo in sight. */
function swatch(land, index) {
  const [x, y] = corner(index);
  const picture = land === "S" ? '<use href="#rt-water"/><use href="#rt-energy"/>' : `<use href="#rt-${LANDS[land]}"/>`;
  return `<g transform="translate(${x + 0.7} ${y + 0.7}) scale(.34)">${picture}<rect width="10" height="10" fill="none" stroke="#fff"/></g>`;
}

function doubtMark(cell, index) {
  const [x, y] = corner(index);
  const fill = cell.doubt === "decisive" ? "#ffb020" : "#fff";
  return `<circle class="doubt" cx="${x + 8}" cy="${y + 2}" r="1.7" fill="${fill}" stroke="${INK}" stroke-width=".25"/>${text("?", index, 8, 3.1, 3.3)}`;
}

function ring(cells, colour, width) {
  const line = (stroke, size) =>
    `<path d="${outline(cells)}" fill="none" stroke="${stroke}" stroke-width="${size}" stroke-linecap="square"/>`;
  return line(INK, 1.7 * width) + line(colour, width);
}

/** Over a photo, terrains are only outlined; while it is `teaching`, only the examples show. */
export function drawing(grid, selected, cardPoints, { overPhoto, teaching, asked }) {
  const each = (draw) => grid.cells.map((cell, index) => draw(cell, index) || "").join("");
  const numbers = [...new Set(grid.cells.map((cell) => cell.building).filter(Boolean))];
  const isShown = (cell) => cell.land && (cell.given || !teaching);
  const zone = (land) => grid.cells.flatMap((cell, index) => (cell.land === land && isShown(cell) ? [index] : []));
  const ground = overPhoto
    ? `<path d="M10 0v80M30 0v80M50 0v80M70 0v80M0 10h80M0 30h80M0 50h80M0 70h80" stroke="#fff" stroke-opacity=".35" stroke-width=".15"/>` +
      use("tiles", 0) +
      Object.keys(LANDS)
        .map((land) => ring(zone(land), "#fff", 0.45))
        .join("")
    : each((cell, index) => use(LANDS[cell.land] ?? "gap", index)) +
      each((cell, index) => cell.land === "S" && tileOf(index)[0] === index && use("source", index)) +
      use("tiles", 0);
  return (
    ground +
    each((cell, index) => (cell.relic ? use(`relic-${cell.relic}`, index) : cell.gear && use("gear", index))) +
    numbers.map((number) => building(grid, number, number === selected, cardPoints)).join("") +
    each((cell, index) => cell.token && use("token", index)) +
    each((cell, index) => cell.junk && use("junk", index)) +
    each((cell, index) => cell.inhabitants && use(cell.building ? "lodger" : "inhabitant", index)) +
    each((cell, index) => cell.inhabitants > 1 && use("badge", index) + text(cell.inhabitants, index, 3.4, 2.9, 2.8)) +
    each((cell, index) => overPhoto && isShown(cell) && swatch(cell.land, index)) +
    each((cell, index) => cell.doubt && !teaching && doubtMark(cell, index)) +
    ring(asked, "#ff3d7f", 1.1)
  );
}
