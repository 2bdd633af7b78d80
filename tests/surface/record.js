// Writes a Rust program that uses every public item of the libraries in a checkout. As long as it
// compiles, so does any other that was written against them. Usage: node record.js CHECKOUT > FILE

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const CRATES = ["wuzi_rules", "wuzi_engine", "wuzi_protocol", "wuzi_client"];
/** Traits that cannot be named on stable Rust, or that have a test of their own. */
const UNCHECKED = /^(Freeze|UnsafeUnpin|StructuralPartialEq|TS|JsonSchema)$/;

/** @typedef {any} Json Rustdoc's own format, which changes with the compiler. */

/** @param {string} checkout */
function documentation(checkout) {
  const target = resolve(process.env.CARGO_TARGET_DIR ?? join(checkout, "target"));
  const packages = CRATES.flatMap((name) => ["-p", name.replace("_", "-")]);
  const flags = { RUSTC_BOOTSTRAP: "1", RUSTDOCFLAGS: "-Zunstable-options --output-format json" };
  execFileSync("cargo", ["doc", "--lib", "--no-deps", "--locked", ...packages], {
    cwd: checkout,
    env: { ...process.env, ...flags },
  });
  return CRATES.map((name) => JSON.parse(readFileSync(join(target, `doc/${name}.json`), "utf8")));
}

/**
 * Each item below a module, with the path by which a user names it.
 * @param {Json} crate
 * @param {Json} module
 * @param {string} prefix
 * @returns {[string, Json][]}
 */
function exported(crate, module, prefix) {
  return module.inner.module.items.flatMap((/** @type {number} */ id) => {
    const { use } = crate.index[id].inner;
    const item = crate.index[use?.id ?? id];
    const path = use?.is_glob ? prefix : `${prefix}::${use?.name ?? item.name}`;
    return item?.inner.module ? exported(crate, item, path) : [[path, item]];
  });
}

const crates = documentation(process.argv[2]).map((crate, index) => ({
  ...crate,
  exports: exported(crate, crate.index[crate.root], CRATES[index]),
}));
/** From where an item is defined to where it is exported. */
const publicPaths = new Map(
  crates.flatMap(({ exports, paths }) =>
    exports.flatMap((/** @type {[string, Json]} */ [path, item]) =>
      item ? [[paths[item.id].path.join("::"), path]] : [],
    ),
  ),
);
let crate = crates[0];
/** What `Self` stands for. */
let owner = "";

/** @type {(parts: Json[], write: (part: Json, index: number) => string, between?: string) => string} */
const list = (parts, write, between = ", ") => parts.map(write).join(between);

/** @type {(path: Json) => string} */
function pathText({ id, args }) {
  const parts = crate.paths[id].path;
  const [from, name] = [
    parts[0].replace(/^(core|alloc)$/, "std").replace("_core", ""),
    parts.at(-1),
  ];
  const outside = parts.length > 2 ? [from, parts[1], name] : [from, name];
  const base = publicPaths.get(parts.join("::")) ?? outside.join("::");
  if (args?.parenthesized) {
    const { inputs, output } = args.parenthesized;
    return `${base}(${list(inputs, typeText)}) -> ${typeText(output)}`;
  }
  const { args: given = [], constraints = [] } = args?.angle_bracketed ?? {};
  const all = [
    ...given.map((/** @type {Json} */ one) => one.lifetime ?? typeText(one.type)),
    ...constraints.map(
      (/** @type {Json} */ one) => `${one.name} = ${typeText(one.binding.equality.type)}`,
    ),
  ];
  return all.length > 0 ? `${base}<${all.join(", ")}>` : base;
}

/** @type {(bounds: Json[]) => string} */
const boundsText = (bounds) =>
  list(
    bounds.filter((bound) => !bound.use && bound.outlives !== "'_"),
    (bound) => bound.outlives ?? pathText(bound.trait_bound.trait),
    " + ",
  );

/** @type {(type: Json) => string} */
function typeText(type) {
  const [kind, it] = Object.entries(type ?? { tuple: [] })[0];
  switch (kind) {
    case "primitive":
      return it;
    case "generic":
      return it === "Self" ? owner : it;
    case "resolved_path":
      return pathText(it);
    case "tuple":
      return `(${list(it, (part) => `${typeText(part)},`, " ")})`;
    case "slice":
      return `[${typeText(it)}]`;
    case "array":
      return `[${typeText(it.type)}; ${it.len}]`;
    case "borrowed_ref":
      return `&${it.lifetime === "'static" ? "'static " : ""}${it.is_mutable ? "mut " : ""}${typeText(it.type)}`;
    case "function_pointer":
      return `fn(${list(it.sig.inputs, ([, input]) => typeText(input))}) -> ${typeText(it.sig.output)}`;
    case "impl_trait":
      return `impl ${boundsText(it)}`;
    case "dyn_trait":
      return `dyn ${list(it.traits, (one) => pathText(one.trait), " + ")}`;
    default:
      throw new Error(`a kind of type that is new here: ${kind}`);
  }
}

/** @type {(path: string, item: Json) => string} */
function callOf(path, { inner }) {
  const { sig, header } = inner.function;
  const parameters = list(sig.inputs, ([, type], index) => `a${index}: ${typeText(type)}`);
  const call = `${path}(${list(sig.inputs, (_, index) => `a${index}`)})`;
  const kind = header.is_const ? "const " : header.is_async ? "async " : "";
  const output = typeText(sig.output);
  const bounds = sig.output?.impl_trait;
  const body = bounds
    ? `fn is(_: ${output}) {} is(${call});`
    : `let it: ${output} = ${call}${header.is_async ? ".await" : ""}; std::mem::forget(it);`;
  return `${bounds ? "" : kind}fn f(${parameters}) { ${body} }`;
}

/** @type {(type: Json) => Json[]} */
const implsOf = (type) =>
  type.impls
    .map((/** @type {number} */ id) => crate.index[id].inner.impl)
    .filter((/** @type {Json} */ impl) => !impl.blanket_impl && !impl.is_negative);

/** @type {(type: Json) => Json[]} */
const membersOf = (type) =>
  implsOf(type).flatMap((impl) =>
    impl.trait ? [] : impl.items.map((/** @type {number} */ id) => crate.index[id]),
  );

/**
 * A builder is tried with the setters that it insists on, with all, and with those for options.
 * @type {(start: Json) => string[]}
 */
function buildsOf({ inner }) {
  const builder = crate.index[inner.function.sig.output.resolved_path.id].inner.struct;
  const setters = membersOf(builder).filter(({ name }) => name !== "build");
  const isMaybe = (/** @type {Json} */ { name }) => name.startsWith("maybe_");
  const isRequired = (/** @type {Json} */ setter) =>
    !isMaybe(setter) && !setters.some(({ name }) => name === `maybe_${setter.name}`);
  const chosen = [
    setters.filter(isRequired),
    setters.filter((setter) => !isMaybe(setter)),
    setters.filter((setter) => isMaybe(setter) || isRequired(setter)),
  ];
  const texts = chosen.map((some) => {
    const value = (/** @type {Json} */ setter) => typeText(setter.inner.function.sig.inputs[1][1]);
    const parameters = list(some, (setter, index) => `a${index}: ${value(setter)}`);
    const calls = list(some, ({ name }, index) => `.${name}(a${index})`, "");
    return `fn f(${parameters}) -> ${owner} { ${owner}::builder()${calls}.build() }`;
  });
  return [...new Set(texts)];
}

/** @type {(item: Json) => boolean} */
const isOpen = (item) => item.attrs.includes("non_exhaustive");

/**
 * The fields of a struct or a variant are read, and if no more can come, it is also built.
 * @type {(path: string, item: Json, kind: Json) => string[]}
 */
function fieldsOf(path, item, kind) {
  const named = kind.plain ?? kind.struct;
  const ids = named?.fields ?? kind.tuple ?? [];
  const fields = ids.flatMap((/** @type {number} */ id) => crate.index[id] ?? []);
  const isWhole = !isOpen(item) && !named?.has_stripped_fields && fields.length === ids.length;
  const each = list(fields, ({ name }, index) => `${name}: a${index}, `, "");
  const types = list(
    fields,
    ({ inner }, index) => `let _: &${typeText(inner.struct_field)} = a${index};`,
    " ",
  );
  return [
    `fn f(it: &${owner}) { if let ${path} { ${each}${isWhole ? "" : ".."} } = it { ${types} } }`,
  ];
}

/** @type {(path: string, item: Json) => string[]} */
function usesOfType(path, item) {
  const type = item.inner.struct ?? item.inner.enum;
  const lifetimes = type.generics.params.map(() => "'_");
  owner = lifetimes.length > 0 ? `${path}::<${lifetimes}>` : path;
  const variants = (type.variants ?? []).map((/** @type {number} */ id) => crate.index[id]);
  const arms = list(variants, ({ name }) => `${path}::${name} { .. }`, " | ");
  const traits = implsOf(type).filter(
    ({ trait }) => trait && !UNCHECKED.test(crate.paths[trait.id].path.at(-1)),
  );
  return [
    ...(type.kind ? fieldsOf(path, item, type.kind) : []),
    ...variants.flatMap((/** @type {Json} */ variant) =>
      fieldsOf(`${path}::${variant.name}`, variant, variant.inner.variant.kind),
    ),
    ...(arms && !isOpen(item) ? [`fn f(it: ${owner}) { match it { ${arms} => {} } }`] : []),
    ...[...new Set(traits.map((impl) => typeText(impl.for)))].map((subject) => {
      const impls = traits.filter((impl) => typeText(impl.for) === subject);
      const bounds = list(impls, ({ trait }) => pathText(trait), " + ");
      const check = `fn is<T: ${bounds}>() {} is::<${subject}>;`;
      return check.replace(/'\w+/g, "'static").replace(/&(?!')/g, "&'static ");
    }),
    ...membersOf(type).flatMap((member) =>
      member.name === "builder" ? buildsOf(member) : usesOf(`${path}::${member.name}`, member),
    ),
  ];
}

/** @type {(path: string, item: Json) => string[]} */
function usesOf(path, item) {
  if (!item) return [`use ${path} as _;`];
  const { function: callable, constant, assoc_const: member, struct } = item.inner;
  if (callable) return [callOf(path, item)];
  if (constant ?? member) return [`const IT: ${typeText((constant ?? member).type)} = ${path};`];
  if (struct && path.endsWith("Builder")) return [`use ${path} as _;`];
  if (struct ?? item.inner.enum) return usesOfType(path, item);
  throw new Error(`a kind of item that is new here: ${path}`);
}

console.log(
  `// Every public item of release ${crate.crate_version}, as \`record.js\` wrote it. Never edit it.`,
);
for (crate of crates)
  for (const [path, item] of crate.exports)
    for (const use of usesOf(path, item)) console.log(`const _: () = { ${use} };`);
