// The game that both peers run: Snake on 25×25, which starts again where it would end.

export const TICK_MS = 60;

const SIDE = 25;
const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

export class Snake {
  /** Cell numbers, tail first. It may be handed a list that tracks its changes. */
  constructor(body = []) {
    this.body = body;
    this.restart();
  }

  restart() {
    this.body.splice(0, this.body.length);
    this.taken = new Uint8Array(SIDE * SIDE);
    this.heading = "right";
    this.turns = [];
    this.score = 0;
    for (const x of [10, 11, 12]) this.enter(x, 12);
    this.placeFood();
  }

  turn(heading) {
    if (heading in STEPS && this.turns.length < 2) this.turns.push(heading);
  }

  tick() {
    this.heading = this.turns.shift() ?? this.heading;
    const x = this.x + STEPS[this.heading][0];
    const y = this.y + STEPS[this.heading][1];
    if (x < 0 || y < 0 || x >= SIDE || y >= SIDE || this.taken[y * SIDE + x]) return this.restart();
    this.enter(x, y);
    this.grew = y * SIDE + x === this.food;
    if (this.grew) {
      this.score += 1;
      this.placeFood();
    } else {
      this.taken[this.body.shift()] = 0;
    }
  }

  enter(x, y) {
    this.x = x;
    this.y = y;
    this.body.push(y * SIDE + x);
    this.taken[y * SIDE + x] = 1;
  }

  placeFood() {
    do this.food = Math.floor(Math.random() * SIDE * SIDE);
    while (this.taken[this.food]);
  }
}
