// Which of the oldest supported browsers lack a feature, according to MDN.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
export const OLDEST = { safari_ios: 15, safari: 15, chrome: 104, chrome_android: 104, firefox: 102 };

/** The version from which a browser has a feature, with no flag, prefix or other name. */
export function since(feature, browser) {
  const versions = [feature.__compat.support[browser] ?? []]
    .flat()
    .filter((entry) => entry.version_added && !entry.flags && !entry.prefix && !entry.alternative_name)
    .filter((entry) => !(Number.parseFloat(entry.version_removed) <= OLDEST[browser]))
    .map((entry) => Number.parseFloat(entry.version_added.replace("≤", "")) || Infinity);
  return Math.min(...versions);
}

export function lacking(feature) {
  if (!feature?.__compat) return [];
  return Object.keys(OLDEST).filter((browser) => since(feature, browser) > OLDEST[browser]);
}

export const named = (browsers) => browsers.map((name) => `${data.browsers[name].name} ${OLDEST[name]}`).join(", ");

export const child = (parent, name) => (parent && Object.hasOwn(parent, name) ? parent[name] : undefined);
