// A recovery code that its owner has yet to save. The server tells it only once, so the tab keeps
// it through a reload. It takes over the account, so it goes as soon as anyone else is here.

import { Emitter } from "../emitter.js";
import { holdReload, messages, session, sessionChanged } from "../net/server.js";
import { inTab } from "../storage.js";

/** @typedef {{ player: string, code: string }} Unsaved */

export const unsavedCodeChanged = new Emitter();

/**
 * What the tab has kept comes here only once the server has said that its owner is back.
 * @type {Unsaved | null}
 */
let unsaved = null;

export function unsavedCode() {
  return unsaved?.code ?? null;
}

/** @param {Unsaved | null} next */
export function setUnsavedCode(next) {
  const isNews = next?.code !== unsaved?.code;
  unsaved = next;
  inTab.set("recoveryCode", next);
  if (isNews) unsavedCodeChanged.emit();
  // A tab without storage would lose it.
  holdReload("recovery code", !!next);
}

messages.on((message) => {
  if (message.type !== "welcome") return;
  /** @type {Unsaved | null} */
  const kept = unsaved ?? inTab.get("recoveryCode");
  setUnsavedCode(kept?.player === message.player.id ? kept : null);
});

sessionChanged.on(() => session.banned && setUnsavedCode(null));
