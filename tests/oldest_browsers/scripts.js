// The syntax and the APIs of a script that an oldest browser lacks.
import { parse } from "acorn";
import { ancestor, full } from "acorn-walk";
import { child, data, lacking, named } from "./support.js";

const { builtins, classes, operators, regular_expressions: patterns } = data.javascript;
const INSTANCES = { document: "Document", navigator: "Navigator", window: "Window", performance: "Performance" };

// A value's type is unknown, so a member is missing from a browser where no interface has one of that name.
const MEMBERS = new Map();
for (const owner of [...Object.values(data.api), ...Object.values(builtins)])
  for (const [name, feature] of Object.entries(owner))
    if (name !== "__compat") MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), feature]);
const OF_THE_LANGUAGE = [builtins.Array, builtins.String, builtins.Set, builtins.Promise];

function lackingMember(name, isCalled) {
  const common = OF_THE_LANGUAGE.map((owner) => child(owner, name)).filter(Boolean);
  const lists = (isCalled && common.length ? common : (MEMBERS.get(name) ?? [])).map(lacking);
  return (lists[0] ?? []).filter((browser) => lists.every((list) => list.includes(browser)));
}

const globalNamed = (name) => child(builtins, name) ?? child(data.api, name) ?? child(data.api.Window, name);

function memberOf(owner, name) {
  if (owner === "window") return globalNamed(name);
  const holder = Object.hasOwn(INSTANCES, owner) ? data.api[INSTANCES[owner]] : globalNamed(owner);
  return child(holder, `${name}_static`) ?? child(holder, name);
}

const TESTING = /^(If|Logical|Conditional|Unary)/;
const isFunction = (node) => node?.type.includes("Function");

function syntaxOf(node, parents) {
  if (node.type === "StaticBlock") return ["a static block", classes.static.initialization_blocks];
  if (node.left?.type === "PrivateIdentifier") return ["#field in", classes.private_class_fields_in];
  if ((node.type === "AwaitExpression" || node.await) && !parents.some(isFunction))
    return ["await outside a function", operators.await.top_level];
  if (/\(\?<[=!]/.test(node.regex?.pattern ?? "")) return ["a lookbehind", patterns.lookbehind_assertion];
  return [];
}

/** ES2022 is the last edition of which the oldest browsers read nearly all; `syntaxOf` finds the rest. */
const read = (source, ecmaVersion = 2022) =>
  parse(source, { ecmaVersion, sourceType: ecmaVersion > 5 ? "module" : "script", locations: true });

/** The members that a script adds to a prototype. */
export function standIns(source) {
  return [...source.matchAll(/\.prototype\.(\w+) = /g)].map((match) => match[1]);
}

function ownNames(tree) {
  const own = { variables: new Set(), keys: new Set(), methods: new Set() };
  full(tree, (node, _state, type) => {
    if (type === "VariablePattern") own.variables.add(node.name);
    if (node.local) own.variables.add(node.local.name);
    if (node.key) (isFunction(node.value) ? own.methods : own.keys).add(node.key.name);
  });
  return own;
}

/** `thing?.member` and `thing?.()` go on without it, and so does a script that tests for it first. */
function isGuarded(node, parents, source) {
  const parent = parents[parents.length - 2];
  if (parent.optional && (parent.object === node || parent.callee === node)) return true;
  const name = new RegExp(`\\b${node.property?.name ?? node.name}\\b(?!\\()`);
  return parents.some((above) => {
    const test = above.type === "LogicalExpression" ? above.left : above.test;
    if (test && test.start <= node.start && node.end <= test.end && !TESTING.test(parent.type)) return false;
    return test && name.test(source.slice(test.start, test.end + 1));
  });
}

export function scriptFaults(source, { given = [], edition } = {}) {
  let tree;
  try {
    tree = read(source, edition);
  } catch (error) {
    return [{ line: error.loc.line, name: "syntax", problem: `too recent: ${error.message}` }];
  }
  const own = ownNames(tree);
  const faults = [];
  const note = (node, name, browsers) =>
    browsers.length && faults.push({ line: node.loc.start.line, name, problem: `missing from ${named(browsers)}` });
  const syntax = (node, parents) => {
    const [name, feature] = syntaxOf(node, parents);
    note(node, name, lacking(feature));
  };

  ancestor(tree, {
    StaticBlock: syntax,
    BinaryExpression: syntax,
    AwaitExpression: syntax,
    ForOfStatement: syntax,
    Literal(node, parents) {
      syntax(node, parents);
      // In a script, a selector that the browser does not know throws.
      selectors(node, String(node.value));
    },
    TemplateElement: (node) => selectors(node, node.value.raw),
    Identifier(node, parents) {
      if (!own.variables.has(node.name) && !isGuarded(node, parents, source))
        note(node, node.name, lacking(globalNamed(node.name)));
    },
    MemberExpression(node, parents) {
      const { name } = node.property;
      const owner = node.object.name ?? node.object.property?.name;
      if (node.computed || owner === "dataset" || given.includes(name) || isGuarded(node, parents, source)) return;
      const known = node.object.name && !own.variables.has(owner) && memberOf(owner, name);
      if (known) return note(node, `${owner}.${name}`, lacking(known));
      const isCalled = parents[parents.length - 2].callee === node;
      if (!(isCalled ? own.methods : own.keys).has(name)) note(node, name, lackingMember(name, isCalled));
    },
  });
  return faults;

  function selectors(node, text) {
    for (const [, name] of text.matchAll(/:(has(?=\()|focus-visible|modal|popover-open|user-invalid)/g))
      note(node, `:${name}`, lacking(data.css.selectors[name]));
  }
}
