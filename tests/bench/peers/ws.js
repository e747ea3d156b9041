// Snake on the bare `ws` package, with frames like Tickproof's. It ends when stdin closes.

import { WebSocketServer } from "ws";
import { Snake, TICK_MS } from "./snake.js";

const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
server.on("listening", () => console.log(JSON.stringify({ port: server.address().port })));
process.stdin.resume().on("end", () => process.exit());

server.on("connection", (socket) => {
  const snake = new Snake();
  let t = 0;
  let ack = 0;
  let timer;

  function tick() {
    snake.tick();
    t += TICK_MS;
    const events = [[t, "moved", snake.x, snake.y, Number(snake.grew)]];
    socket.send(JSON.stringify({ type: "frame", t, ack, events }));
  }

  socket.on("message", (text) => {
    const { type, seq, act } = JSON.parse(text);
    if (type === "start") socket.send(JSON.stringify({ type: "started", run: "0" }));
    if (type === "go") timer = setInterval(tick, TICK_MS);
    if (type === "input") {
      ack = seq;
      snake.turn(act[0]);
    }
  });
  socket.on("error", () => socket.terminate());
  socket.on("close", () => clearInterval(timer));
});
