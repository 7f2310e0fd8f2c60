import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { scriptFaults } from "./scripts.js";
import { styleFaults } from "./style_sheets.js";
import { templateFaults } from "./templates.js";

const CASES = [
  [scriptFaults, "form.requestSubmit()", ["requestSubmit"]],
  [(source) => scriptFaults(source, { given: ["requestSubmit"] }), "form.requestSubmit()", []],
  [scriptFaults, "a.inert === true || b", ["inert"]],
  [scriptFaults, "list.at(-1)", ["at"]],
  [scriptFaults, "structuredClone(a); AbortSignal.timeout(1)", ["structuredClone", "AbortSignal.timeout"]],
  [scriptFaults, "navigator.wakeLock.request()", ["navigator.wakeLock"]],
  [scriptFaults, "navigator.wakeLock?.request()", []],
  [scriptFaults, "/(?<=a)b/; class A { static {} }", ["a lookbehind", "a static block"]],
  [scriptFaults, "a.matches('p:has(b)')", [":has"]],
  [(source) => scriptFaults(source, { edition: 5 }), "a(() => 1)", ["syntax"]],
  [styleFaults, "a { width: 5cqw }", ["cqw"]],
  [styleFaults, "a { width: 5vw; width: 5cqw }", []],
  [styleFaults, "a { --w: 5vw; --w: 5cqw }", ["cqw"]],
  [styleFaults, "@supports (width: 1cqw) { a { --w: 5cqw } }", []],
  [styleFaults, "a { height: 1dvh; color: color-mix(in srgb, red, blue) }", ["dvh", "color-mix()"]],
  [styleFaults, "a:has(b), c { color: red }", [":has"]],
  [styleFaults, "a:has(b) c { display: block }", [":has"]],
  [styleFaults, "a { & b { color: red } }", ["nesting"]],
  [templateFaults, "<dialog inert>", ["<dialog>", "inert"]],
];

for (const [faultsOf, source, names] of CASES)
  test(source, () =>
    deepEqual(
      faultsOf(source).map((fault) => fault.name),
      names,
    ),
  );
