// `node check.js` lists what the site's scripts, style sheets and templates need and an oldest browser lacks.
import { readdirSync, readFileSync } from "node:fs";
import { scriptFaults, standIns } from "./scripts.js";
import { styleFaults } from "./style_sheets.js";
import { templateFaults } from "./templates.js";

const ROOT = new URL("../../", import.meta.url);
// What is safe for a reason that the check cannot see.
const EXCUSES = {
  // A tint, and a mode that these browsers lack.
  "cards/buildings/static/buildings/forms.css": ["@media (forced-colors)", "appearance: auto", "color-mix()"],
  // Fields stay live during one request; `to` is ours.
  "cards/workshop/static/workshop/board_editor.js": ["inert", "to"],
  // The label stays inline, beside its box.
  "config/static/site/components.css": [":has"],
  // The first is htmx's, and the second follows a `?.`.
  "games/static/games/table.js": ["path", "hasBeenActive"],
  // It only tightens a podium.
  "games/demots/static/demots/finale.css": [":has"],
  // A button keeps its first wording.
  "games/livre_dor/static/livre_dor/book.css": [":has"],
  // Behind `canShare`.
  "games/livre_dor/static/livre_dor/share-picture.js": ["navigator.share"],
  // `state` tests for them first.
  "games/notices/static/notices/choices.js": [
    "pushManager",
    "getSubscription",
    "Notification",
    "Notification.permission",
    "Notification.requestPermission",
    "unsubscribe",
    "subscribe",
  ],
  // The script turns the tile, and the browser draws its own focus ring.
  "games/reterra/static/reterra/turn.css": [":has", ":focus-visible"],
  // It only balances the columns.
  "games/writing/static/writing/theatre.css": [":has"],
  // It only gives a crowd more room.
  "games/veillee/static/veillee/screen.css": [":has"],
  // It is the server's.
  "scoring/static/scoring/editor.js": ["lines"],
  // A hint.
  "scoring/static/scoring/camera.js": ["imageSmoothingQuality"],
  // The browser's margins do.
  "scoring/static/scoring/print.css": ["@page"],
  // Only a push calls them.
  "templates/notices/service-worker.js": ["showNotification", "notification"],
};
const EXCUSED = Object.entries(EXCUSES).flatMap(([path, names]) => names.map((name) => `${path} ${name}`));

const read = (path) => readFileSync(new URL(path, ROOT), "utf8");
const given = standIns(read("config/static/site/site.js"));

function faultsOf(path) {
  if (path.endsWith("/too-old.js")) return scriptFaults(read(path), { edition: 5 });
  if (path.endsWith(".js")) return scriptFaults(read(path), { given });
  return path.endsWith(".css") ? styleFaults(read(path)) : templateFaults(read(path));
}

const paths = ["cards", "config", "games", "scoring", "templates"]
  .flatMap((top) => readdirSync(new URL(top, ROOT), { recursive: true }).map((path) => `${top}/${path}`))
  .filter((path) => /\/static\/.*\.(js|css)$|^templates\/.*\.(html|js)$/.test(path));
const faults = paths.flatMap((path) =>
  faultsOf(path).map((fault) => ({ ...fault, path, key: `${path} ${fault.name}` })),
);
const lines = [
  ...faults
    .filter(({ key }) => !EXCUSED.includes(key))
    .map((fault) => `${fault.path}:${fault.line}: ${fault.name}: ${fault.problem}`),
  ...EXCUSED.filter((key) => !faults.some((fault) => fault.key === key)).map((key) => `${key}: excused for nothing`),
];
console.log(lines.join("\n") || `${paths.length} files suit the oldest browsers.`);
process.exitCode = lines.length ? 1 : 0;
