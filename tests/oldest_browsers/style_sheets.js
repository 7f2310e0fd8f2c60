// What a style sheet uses that an oldest browser lacks, where no fallback keeps the page usable.
import { generate, parse, walk } from "css-tree";
import { child, data, lacking, named } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;

// Without these a page is a little plainer, and no harder to use.
const ORNAMENTS = new Set([
  "accent-color",
  "text-wrap",
  "cursor",
  "resize",
  "hyphens",
  "initial-letter",
  "scrollbar-width",
  "break-after",
  "print-color-adjust",
  "forced-color-adjust",
  "-webkit-touch-callout",
  "-webkit-tap-highlight-color",
]);
// `body` breaks long words in any case, and a flex box without these alignments keeps its default.
const ORNAMENTAL_VALUES = /^(overflow-wrap:anywhere|(align|justify)-\w+:(start|end|safe center))$/;
// A rule that the browser drops may hide or decorate. One that sets these may be what shows something.
const REVEALING = /^(--.*|display|visibility|opacity|pointer-events|content|clip-path)$/;

function unitNamed(unit) {
  if (unit.startsWith("cq")) return types.length.container_query_length_units;
  const size = { d: "dynamic", s: "small", l: "large" }[unit.match(/^([dsl])v/)?.[1]];
  return child(types.length, size ? `viewport_percentage_units_${size}` : unit);
}

const functionNamed = (name) =>
  [types, types.color, types.image, types.gradient, types["basic-shape"], types["easing-function"]]
    .map((family) => child(family, name))
    .find(Boolean);

function missingFrom(tree, property) {
  const found = [];
  const look = (name, feature) => lacking(feature).length && found.push({ name, browsers: lacking(feature) });
  walk(tree, (node) => {
    if (node.type === "Dimension") look(node.unit, unitNamed(node.unit));
    if (node.type === "Function") look(`${node.name}()`, functionNamed(node.name));
    if (node.type === "Identifier") look(`${property}: ${node.name}`, child(child(properties, property), node.name));
    if (/^Pseudo/.test(node.type) && !node.name.startsWith("-")) look(`:${node.name}`, child(selectors, node.name));
    if (node.type === "NestingSelector") look("nesting", selectors.nesting);
    if (node.type === "FeatureRange") look("a range in @media", atRules.media.range_syntax);
    if (node.type === "Feature") look(`@media (${node.name})`, child(atRules.media, node.name));
  });
  return found;
}

const declarations = (block) => block.children.toArray().filter((node) => node.type === "Declaration");
const isPlain = (node) => !missingFrom(node.value, node.property).length;

/** With `var()`, or in a custom property, a browser finds the fault too late to use the earlier value. */
function hasFallback(node, block) {
  if (node.property.startsWith("--") || generate(node.value).includes("var(")) return false;
  const all = declarations(block);
  return all.slice(0, all.indexOf(node)).some((earlier) => earlier.property === node.property && isPlain(earlier));
}

export function styleFaults(source) {
  const faults = [];
  const conditions = [];
  const note = (node, { name, browsers }, advice) => {
    if (conditions.some((condition) => condition.includes(name.replace("()", "(").replace(": ", ":")))) return;
    faults.push({ line: node.loc.start.line, name, problem: `missing from ${named(browsers)}; ${advice}` });
  };
  const noteFeature = (node, name, feature, advice) =>
    lacking(feature).length && note(node, { name, browsers: lacking(feature) }, advice);

  function checkRule(rule) {
    const each = rule.prelude.children.toArray().map((selector) => missingFrom(selector));
    const [missing] = each.flat();
    if (!missing) return;
    if (each.some((found) => !found.length)) note(rule, missing, "it takes the rule's other selectors with it");
    const reveals = (node) => REVEALING.test(node.property) && generate(node) !== "display:none";
    if (declarations(rule.block).some(reveals)) note(rule, missing, "put it under @supports, with a fallback");
  }

  function checkDeclaration(node, block) {
    if (ORNAMENTS.has(node.property) || ORNAMENTAL_VALUES.test(generate(node))) return;
    const isPrefixedToo = declarations(block).some((other) => other.property === `-webkit-${node.property}`);
    if (!isPrefixedToo) noteFeature(node, node.property, child(properties, node.property), "put it under @supports");
    if (hasFallback(node, block)) return;
    for (const missing of missingFrom(node.value, node.property)) note(node, missing, "give it a fallback");
  }

  const onParseError = (error) => faults.push({ line: error.line, name: "syntax", problem: error.message });
  walk(parse(source, { positions: true, parseCustomProperty: true, onParseError }), {
    enter(node) {
      if (node.type === "Atrule" && node.name === "supports")
        conditions.push(generate(node.prelude).replace(/not ?\(.*/, ""));
      else if (node.type === "Atrule") {
        noteFeature(node, `@${node.name}`, child(atRules, node.name), "do without");
        if (node.prelude) for (const missing of missingFrom(node.prelude)) note(node, missing, "do without");
      }
      if (this.rule && /^(Rule|Atrule)$/.test(node.type)) noteFeature(node, "nesting", selectors.nesting, "do without");
      else if (node.type === "Rule" && node.prelude.children) checkRule(node);
      if (node.type === "Declaration" && this.rule) checkDeclaration(node, this.block);
    },
    leave(node) {
      if (node.type === "Atrule" && node.name === "supports") conditions.pop();
    },
  });
  return faults;
}
