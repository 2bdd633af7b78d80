// The view at /room/ID.

/** @import { Visit } from "../router.js" */
/** @import { Room } from "./room.js" */
import { t } from "../i18n.js";
import { session } from "../net/server.js";
import { navigate } from "../router.js";
import { fill, h } from "../ui/dom.js";
import { emptyState } from "../ui/empty.js";
import { enterRoom } from "./rooms.js";
import { RoomScreen } from "./screen.js";

/** @param {Visit} visit */
export function mount({ root, name, signal }) {
  const room = enterRoom(name, signal);
  whenLoaded(room, signal, () => {
    const { view } = room;
    if (!view) {
      const home = h("a", { class: "button primary", href: "/" }, t("nav.play"));
      fill(root, emptyState(t("error.no_such_room"), home));
      return;
    }
    fill(root, new RoomScreen(room, signal).element);
    // A challenge is reached by accepting it. A link may be opened by anyone, so it asks first.
    if (view.status === "waiting" && view.invited === session.player?.name) room.join();
  });
  room.changed.on(({ before }) => {
    const next = room.view?.next;
    if (next && before && !before.next) navigate(`/room/${next}`);
  }, signal);
}

/**
 * Runs `action` once, when the room's state has come or it turns out not to exist.
 * @param {Room} room
 * @param {AbortSignal} signal
 * @param {() => void} action
 */
export function whenLoaded(room, signal, action) {
  let isDone = false;
  const check = () => {
    if (isDone || !(room.view || room.isMissing)) return;
    isDone = true;
    action();
  };
  room.changed.on(check, signal);
  check();
}
