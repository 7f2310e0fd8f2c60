// The elements and global attributes of a template that an oldest browser lacks.
import { child, data, lacking, named } from "./support.js";

// Hints, which a browser may ignore.
const HINTS = new Set([
  "autocapitalize",
  "autocorrect",
  "autofocus",
  "enterkeyhint",
  "inputmode",
  "spellcheck",
  "translate",
]);

export function templateFaults(source) {
  const faults = [];
  source.split("\n").forEach((text, index) => {
    const note = (name, feature) =>
      lacking(feature).length &&
      faults.push({ line: index + 1, name, problem: `missing from ${named(lacking(feature))}` });
    for (const [, element, rest] of text.matchAll(/<([a-z]+)([^>]*)/g)) {
      note(`<${element}>`, child(data.html.elements, element));
      for (const word of rest
        .replace(/\{%.*?%\}|\{\{.*?\}\}/g, " ")
        .replace(/"[^"]*"|'[^']*'/g, "")
        .split(/[\s=]+/))
        if (!HINTS.has(word)) note(word, child(data.html.global_attributes, word));
    }
  });
  return faults;
}
