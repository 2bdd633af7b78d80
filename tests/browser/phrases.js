// The page's phrases, read from its files.

import { readFileSync, readdirSync } from "node:fs";

const folder = new URL("../../client-web/public/lang/", import.meta.url);

export const TAGS = readdirSync(folder);
export const PARTS = readdirSync(new URL("en", folder));

export async function phrasesIn(tag, part) {
  if (part.endsWith(".json")) return JSON.parse(readFileSync(new URL(`${tag}/${part}`, folder)));
  return (await import(new URL(`${tag}/${part}`, folder))).default;
}

export async function phrasesOf(tag) {
  return Object.assign({}, ...(await Promise.all(PARTS.map((part) => phrasesIn(tag, part)))));
}

export const english = await phrasesOf("en");
