// Stands between a page and the test's server, to play a bad network.

import { once } from "node:events";
import { connect, createServer } from "node:net";

/**
 * Set `refuse` to `"upgrades"` or `"everything"`. `cut()` drops the connections that are open, and
 * `mute()` leaves them open and carries nothing more.
 */
export async function startProxy(context, serverPort) {
  const sockets = new Set();
  const listener = createServer((page) => {
    sockets.add(page);
    page.on("close", () => sockets.delete(page)).on("error", () => {});
    page.once("data", (head) => {
      if (proxy.refuse === "everything") return page.destroy();
      if (proxy.refuse === "upgrades" && /^upgrade: websocket/im.test(head)) {
        return page.end("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n");
      }
      const server = connect(serverPort, "127.0.0.1");
      server.on("error", () => page.destroy());
      page.on("close", () => server.destroy());
      server.write(head);
      page.pipe(server).pipe(page);
      page.once("mute", () => server.unpipe(page) && page.unpipe(server));
    });
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");

  const proxy = {
    url: `http://127.0.0.1:${listener.address().port}`,
    refuse: null,
    mute: () => sockets.forEach((socket) => socket.emit("mute")),
    cut: () => sockets.forEach((socket) => socket.destroy()),
  };
  context.after(() => {
    listener.close();
    proxy.cut();
  });
  return proxy;
}
