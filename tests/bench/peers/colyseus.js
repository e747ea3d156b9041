// Snake on Colyseus, with its synchronised state. It ends when stdin closes.

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Snake, TICK_MS } from "./snake.js";

const State = schema({ body: t.array("uint16"), food: t.uint16(), score: t.uint16() }, "State");

class SnakeRoom extends Room {
  maxClients = 1;
  state = new State();
  // Each tick sends its own patch, which spares Colyseus a second timer and the jitter of two.
  patchRate = null;

  onCreate() {
    const snake = new Snake(this.state.body);
    this.onMessage("turn", (_client, heading) => snake.turn(heading));
    this.setTimestep(() => {
      snake.tick();
      this.state.food = snake.food;
      this.state.score = snake.score;
      this.broadcastPatch();
    }, TICK_MS);
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("snake", SnakeRoom);
await server.listen(0, "127.0.0.1");
console.log(JSON.stringify({ port: transport.server.address().port }));
process.stdin.resume().on("end", () => process.exit());
