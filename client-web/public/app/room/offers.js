// Open offers of a draw, a takeback or a rematch, in words and answers.

/** @import { OpenOffer, RoomView } from "wuzi-protocol" */
/** @import { Action } from "../ui/buttons.js" */
/** @import { Room } from "./room.js" */
import { t } from "../i18n.js";
import { seatName } from "./seats.js";

/** @param {RoomView} view */
export function offerToMe(view) {
  return view.you === null ? undefined : view.offers.find(({ seat }) => seat !== view.you);
}

/**
 * @param {RoomView} view
 * @param {OpenOffer} offer
 */
export function offerText(view, { what, seat }) {
  return t(`offer.${what}`, { name: seatName(view, seat) });
}

/** @param {RoomView} view */
export function ownOfferText(view) {
  const offer = view.offers.find(({ seat }) => seat === view.you);
  return offer && t(`offer.${offer.what}.sent`);
}

/**
 * @param {Room} room
 * @param {OpenOffer} offer
 * @returns {Action[]}
 */
export function answersTo(room, { what }) {
  const answer = (/** @type {boolean} */ accept) => () =>
    room.command({ type: "answer", room: room.id, what, accept });
  return [
    { label: t("accept"), style: "primary", run: answer(true) },
    { label: t("decline"), run: answer(false) },
  ];
}
