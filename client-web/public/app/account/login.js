// The view at /login: logging in, registering, recovering, and the recovery code that follows.

/** @import { Visit } from "../router.js" */
/** @import { Children } from "../ui/dom.js" */
import { t } from "../i18n.js";
import { connected, session } from "../net/server.js";
import { navigate, setTitle, showView } from "../router.js";
import { copyField } from "../ui/clipboard.js";
import { fill, h } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { logIn, moveOn, recover, register } from "./entry.js";
import { nameField, newPasswordField, passwordField, requestForm } from "./form.js";
import { setUnsavedCode, unsavedCode, unsavedCodeChanged } from "./recovery-code.js";

/** @param {Visit} visit */
export async function mount({ root, signal }) {
  /** @type {(title: string, ...children: Children) => void} */
  const show = (title, ...children) => {
    setTitle(title);
    fill(
      root,
      h(
        "div",
        { class: "page narrow" },
        h("div", { class: "card sheet stack" }, h("h1", {}, title), ...children),
      ),
    );
  };
  if (!unsavedCode() && !session.isStranger) await connected();
  if (signal.aborted) return;
  const unsaved = unsavedCode();
  if (unsaved) return show(t("recovery.title"), recoveryNotice(unsaved, signal));
  if (session.player?.account) return navigate("/account", { replace: true });

  const mayRegister = session.site?.registration;
  const wish = new URLSearchParams(location.search);
  /** @type {(href: string, text: string) => HTMLElement} */
  const link = (href, text) => h("a", { class: "link", href }, text);
  const toLogin = h("p", { class: "sheet-links" }, link("/login", t("login.instead")));

  if (wish.has("register") && mayRegister) {
    const form = requestForm(
      t("register.submit"),
      register,
      nameField(t("account.nameHint")),
      newPasswordField("password"),
    );
    show(t("register.title"), h("p", { class: "note" }, t("register.why")), form, toLogin);
  } else if (wish.has("recover")) {
    const code = field(t("recovery.code"), {
      name: "recovery_code",
      required: true,
      autocomplete: "off",
      spellcheck: "false",
    });
    const form = requestForm(
      t("recover.submit"),
      recover,
      nameField(),
      code,
      newPasswordField("new_password"),
    );
    show(t("recover.title"), h("p", { class: "note" }, t("recover.effects")), form, toLogin);
  } else {
    show(
      t("nav.login"),
      session.isStranger && h("p", { class: "note" }, t("login.members")),
      requestForm(t("nav.login"), logIn, nameField(), passwordField()),
      mayRegister && h("a", { class: "button", href: "/login?register" }, t("register.title")),
      h(
        "p",
        { class: "sheet-links" },
        link("/login?recover", t("recover.link")),
        !session.isStranger && link("/account", t("login.guestData")),
      ),
    );
  }
}

/**
 * @param {string} code
 * @param {AbortSignal} signal
 */
function recoveryNotice(code, signal) {
  // Its owner may be logged out from elsewhere.
  unsavedCodeChanged.on(showView, signal);
  const onclick = async () => {
    await moveOn();
    setUnsavedCode(null);
  };
  return [
    h("p", {}, t("recovery.why")),
    h("div", { class: "secret" }, copyField(t("recovery.code"), code)),
    h("button", { class: "button", onclick }, t("recovery.saved")),
  ];
}
