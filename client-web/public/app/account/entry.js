// Becoming an account: the requests, what to do when an answer is lost, and where to go next.

/** @import { LoggedIn, RoomId } from "wuzi-protocol" */
import { located, pathOf } from "../address.js";
import { t } from "../i18n.js";
import { hasCode, request } from "../net/http.js";
import { connect, connected, messages, session } from "../net/server.js";
import { myGames } from "../room/rooms.js";
import { navigate, pathBeforeLogin, showView } from "../router.js";
import { toast } from "../ui/notices.js";
import { setUnsavedCode } from "./recovery-code.js";
import { confirmLoggingIn } from "./warnings.js";

/** @typedef {Record<string, FormDataEntryValue>} Values */

/**
 * Who we were when a request to this path went unanswered. It may have been carried out.
 * @type {Map<string, string | undefined>}
 */
const unanswered = new Map();

/** @type {RoomId | undefined} */
let newestGame;
messages.on((message) => {
  if (message.type === "welcome") newestGame = message.rooms[0];
});

/** @param {Values} credentials */
export async function logIn(credentials) {
  if (await confirmLoggingIn()) await carryOn(await post("/api/login", credentials));
}

/** @param {Values} credentials */
export async function register(credentials) {
  const path = "/api/register";
  const answer = await post(path, credentials).catch(async (refusal) => {
    // The name may have been taken by this very visitor. A login would cost a guest their games.
    const mayTry = unanswered.has(path) || myGames().length === 0;
    if (!hasCode(refusal, "name_taken") || !mayTry) throw refusal;
    const loggedIn = await post("/api/login", credentials).catch(() => Promise.reject(refusal));
    // A guest who registers keeps their id.
    if (loggedIn.player.id === unanswered.get(path))
      return renewCode(loggedIn, credentials.password);
    toast(t("register.already"));
    return loggedIn;
  });
  await carryOn(answer);
}

/** @param {Values} recovery */
export async function recover(recovery) {
  if (!(await confirmLoggingIn())) return;
  const path = "/api/recover";
  const answer = await post(path, recovery).catch(async (refusal) => {
    // The code may be void because it has just been used.
    if (!hasCode(refusal, "bad_login") || !unanswered.has(path)) throw refusal;
    const { name, new_password: password } = recovery;
    return renewCode(await post("/api/login", { name, password }), password);
  });
  await carryOn(answer);
}

/** @param {Values} change */
export async function changePassword(change) {
  await carryOn(await post("/api/me/password", change));
}

/** Goes back to the room that the player came from, or else to their game or the lobby. */
export async function moveOn() {
  // A room must see the account, and not the guest who was refused its seat.
  await connected();
  if (pathOf() !== "/login") return;
  const onward = newestGame ? `/room/${newestGame}` : "/";
  navigate(/^\/(room\/|tournament|study\b)/.test(pathBeforeLogin) ? pathBeforeLogin : onward, {
    replace: true,
  });
}

/**
 * @param {string} path
 * @param {Values} body
 * @returns {Promise<LoggedIn>}
 */
async function post(path, body) {
  const sender = session.player?.id;
  try {
    return await request("POST", path, body);
  } catch (error) {
    if (hasCode(error, "offline") && !unanswered.has(path)) unanswered.set(path, sender);
    throw error;
  }
}

/**
 * The recovery code was lost with the answer. Setting the same password again brings a new one.
 * @param {LoggedIn} loggedIn
 * @param {FormDataEntryValue} password
 */
function renewCode(loggedIn, password) {
  return post("/api/me/password", { password, new_password: password }).catch(() => {
    toast(t("register.already"));
    return loggedIn;
  });
}

/** @param {LoggedIn} answer */
async function carryOn({ player, recovery_code: code }) {
  unanswered.clear();
  void connect();
  setUnsavedCode(code ? { player: player.id, code } : null);
  if (!code) return moveOn();
  history.replaceState(null, "", located("/login"));
  await showView();
}
