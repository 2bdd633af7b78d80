// What the oldest browsers that the page is written for lack, by MDN's tables.

import { createRequire } from "node:module";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { chrome_android: 90, firefox: 90, safari_ios: 15 };

function isOld({ __compat: { support } }) {
  const hasAt = (version) => (entry) =>
    entry &&
    !(entry.flags ?? entry.prefix ?? entry.alternative_name) &&
    parseFloat(`${entry.version_added}`.replace("≤", "")) <= version;
  return Object.entries(OLDEST).every(([browser, version]) =>
    [support[browser]].flat().some(hasAt(version)),
  );
}

const types = Object.entries({ ...api, ...javascript.builtins }).filter(
  ([, type]) => type.__compat,
);
const features = types.flatMap(([type, feature]) => [
  { type: "Window", name: type, isOld: isOld(feature) },
  ...Object.entries(feature)
    .filter(([name, member]) => member.__compat && /^[a-z][a-zA-Z]*(_static)?$/.test(name))
    .map(([name, member]) => ({ type, name, isOld: isOld(member) })),
]);

/** Each as `{type, name}`. A global is a member of `Window`; a static name may end in `_static`. */
export const NEWER = features.filter((feature) => !feature.isOld);

/** The names that give themselves away in a script, since nothing older is called the same. */
export function newerNames() {
  const plain = ({ name }) => name.replace("_static", "");
  const old = new Set(features.filter((feature) => feature.isOld).map(plain));
  const ofOldTypes = NEWER.filter(({ type }) => old.has(type));
  return new Set(ofOldTypes.map(plain).filter((name) => !old.has(name)));
}
