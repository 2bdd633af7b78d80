// Calls the HTTP interface.

import { t } from "../i18n.js";
import { explain } from "../words.js";

/** Long enough for a large file, or for a password that waits its turn. */
const PATIENCE_MS = 60_000;
const NO_CONTENT = 204;

/** A failed request. Its message is fit to show. */
export class RequestError extends Error {
  /** @param {Parameters<typeof explain>[0]} refusal */
  constructor(refusal) {
    super(explain(refusal));
    this.refusal = refusal;
  }
}

/**
 * Resolves to the answer's JSON, or to null if it has none.
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} path
 * @param {object} [body] Sent as JSON, unless it is a `Blob`.
 * @returns {Promise<any>}
 */
export async function request(method, path, body, patienceMs = PATIENCE_MS) {
  const signal = AbortSignal.timeout(patienceMs);
  const isJson = body && !(body instanceof Blob);
  const response = await fetch(path, {
    method,
    signal,
    headers: isJson ? { "Content-Type": "application/json" } : {},
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  // An answer that broke off halfway is as good as none.
  if (response?.ok && (answer || response.status === NO_CONTENT)) return answer;
  throw new RequestError(answer?.code ? answer : { code: "offline", message: "" });
}

/**
 * @param {unknown} error
 * @param {string} code The server's, or `offline` if no answer came.
 */
export function hasCode(error, code) {
  return error instanceof RequestError && error.refusal.code === code;
}

/**
 * What to tell the visitor of a failure.
 * @param {unknown} error
 */
export function causeOf(error) {
  if (error instanceof RequestError) return error.message;
  reportError(error);
  return t("error.bad_message");
}
