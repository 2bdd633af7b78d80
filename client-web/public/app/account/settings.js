// The view at /account: the password, sessions, blocked players, a bot's token, and one's data.

/** @import { BotToken, Me, Player } from "wuzi-protocol" */
/** @import { Visit } from "../router.js" */
/** @import { Children } from "../ui/dom.js" */
import { t } from "../i18n.js";
import { setBlocked } from "../net/blocks.js";
import { causeOf, request } from "../net/http.js";
import { connect, connected, holdReload } from "../net/server.js";
import { navigate, setTitle, showView } from "../router.js";
import { copyField } from "../ui/clipboard.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { emptyState } from "../ui/empty.js";
import { toast } from "../ui/notices.js";
import { nameOf } from "../words.js";
import { newPasswordField, ownPasswordFields, requestForm } from "./form.js";
import { enter } from "./login.js";

/** @param {Visit} visit */
export async function mount({ root, signal }) {
  setTitle(t("account.title"));
  await connected();
  /** @type {Me | string} */
  const me = await request("GET", "/api/me").catch(causeOf);
  if (signal.aborted) return;
  if (typeof me === "string") return void fill(root, emptyState(me));

  const { account, name } = me.player;
  const exportLink = h(
    "a",
    { class: "button", href: "/api/me/export", download: true },
    t("data.export"),
  );
  const sections = [
    account
      ? section(
          name,
          t("account.sessions"),
          button(t("account.changePassword"), openPasswordChange),
          button(t("logout"), () => leave("/api/logout", {})),
          button(t("logout.everywhere"), () => leave("/api/logout", { everywhere: true })),
        )
      : section(
          name,
          t("account.guest"),
          h("a", { class: "button primary", href: "/login" }, t("nav.login")),
        ),
    section(
      t("block.list"),
      me.blocked.length === 0 && t("block.none"),
      me.blocked.map(blockedRow),
    ),
    account &&
      section(
        t("bot.title"),
        t("bot.about"),
        button(t("bot.issue"), openBotToken),
        me.has_bot_token && button(t("bot.revoke"), revokeBotToken),
      ),
    section(
      t("data.title"),
      t("data.about"),
      exportLink,
      account && h("button", { class: "button danger", onclick: openDeletion }, t("delete.title")),
    ),
  ];
  const muted = me.muted && h("p", { class: "problem" }, t("error.muted"));
  fill(
    root,
    h(
      "div",
      { class: "page medium" },
      h("h1", {}, t("account.title")),
      h("div", { class: "stack" }, muted, sections),
    ),
  );
}

/**
 * @param {string} title
 * @param {string | false} about
 * @param {Children} controls
 */
function section(title, about, ...controls) {
  return h(
    "section",
    { class: "card sheet" },
    h("h2", {}, title),
    about && h("p", { class: "note" }, about),
    h("div", { class: "sheet-actions" }, ...controls),
  );
}

/**
 * @param {string} label
 * @param {() => unknown} action Its failure is shown as a toast.
 */
function button(label, action) {
  const onclick = () => Promise.resolve(action()).catch((error) => toast(causeOf(error)));
  return h("button", { class: "button", onclick }, label);
}

/** @param {Player} player */
function blockedRow(player) {
  const unblock = button(t("block.undo"), () => setBlocked(player.id, false).then(showView));
  return h(
    "div",
    { class: "blocked" },
    h("bdi", {}, nameOf({ name: player.name, ai: null })),
    unblock,
  );
}

async function revokeBotToken() {
  await request("DELETE", "/api/me/bot-token");
  await showView();
}

/**
 * Ends the session, and carries on as a new guest.
 * @param {string} path
 * @param {object} body
 */
async function leave(path, body) {
  await request("POST", path, body);
  await connect();
  navigate("/");
}

function openPasswordChange() {
  const form = requestForm(
    t("account.changePassword"),
    (values) => enter("/api/me/password", values),
    ownPasswordFields(),
    newPasswordField("new_password"),
  );
  openDialog(t("account.changePassword"), form);
}

function openBotToken() {
  const warning = h("p", {}, t("bot.warning"));
  const issue = async (/** @type {object} */ values) => {
    /** @type {BotToken} */
    const { token } = await request("POST", "/api/me/bot-token", values);
    warning.textContent = t("bot.once");
    form.replaceWith(h("div", { class: "secret" }, copyField(t("bot.token"), token)));
    dialog.querySelector("input")?.focus();
    holdReload(dialog, dialog.open);
    dialog.addEventListener("close", () => {
      holdReload(dialog, false);
      void showView();
    });
  };
  /** @type {HTMLElement} */
  const form = requestForm(t("bot.issue"), issue, ownPasswordFields());
  const dialog = openDialog(t("bot.title"), warning, form);
}

function openDeletion() {
  const form = requestForm(
    t("delete.confirm"),
    (values) => leave("/api/me/delete", values),
    ownPasswordFields(),
  );
  openDialog(t("delete.title"), h("p", {}, t("delete.warning")), form);
}
