// Sits between a page and the server, to drop, cut or answer what passes.

/** A filter passes a message on by returning true. `admit` does the same for a new socket. */
export async function tap(visitor) {
  const wire = { admit: () => true, up: () => true, down: () => true, sockets: [] };
  await visitor.page.routeWebSocket(/\/ws/, async (page) => {
    if (!(await wire.admit(page))) return;
    const server = page.connectToServer();
    const socket = { page, server, cut: () => Promise.all([page.close(), server.close()]) };
    wire.sockets.push(socket);
    page.onMessage((text) => wire.up(JSON.parse(text), socket) && server.send(text));
    server.onMessage((text) => wire.down(JSON.parse(text), socket) && page.send(text));
  });
  return wire;
}

/** A filter that cuts the socket in place of passing on the first message of a type. */
export function cutAt(type, then = () => {}) {
  let isDone = false;
  return (message, socket) => {
    if (isDone || message.type !== type) return true;
    isDone = true;
    Promise.resolve(then()).then(socket.cut);
    return false;
  };
}

/** Answers in the server's place, and so passes nothing on. */
export function reply({ page }, message) {
  page.send(JSON.stringify(message));
  return false;
}

/** A filter that refuses one `watch` with each of the errors. */
export function refuseWatches(...errors) {
  return ({ type, room }, socket) =>
    type !== "watch" ||
    errors.length === 0 ||
    reply(socket, { type: "error", message: "not now", room, ...errors.shift() });
}

export const isNode = (socket) => socket.page.url().endsWith("?node");

/** A game whose first `watch` is redirected to what seems another node. */
export async function redirectedGame(site, player) {
  const wire = await tap(player);
  wire.up = ({ type, room }, socket) =>
    type !== "watch" ||
    isNode(socket) ||
    reply(socket, { type: "redirect", room, url: `${socket.page.url()}?node` });
  const [, rival] = await site.game({ visitor: player });
  wire.up = () => true;
  return { rival, wire };
}
