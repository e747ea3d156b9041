import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { clamp } from "../../web-client/parts/blend.js";
import { Paddle } from "../../web-client/parts/paddle.js";
import { applyMotion, ballAt, rallyOf } from "../../web-client/parts/rally.js";
import { SUBPIXELS, TICK_MS } from "../../web-client/parts/ticks.js";

const LANE = { axis: 1, span: 500, line: 37, facing: 1 };
const CONFIG = { paddle_size: 90, paddle_speed: 1500 };
const STEP_PX = (CONFIG.paddle_speed * TICK_MS) / 1000;
const FACE = 51;
const fine = (...pixels) => pixels.map((px) => px * SUBPIXELS);

/** What a server that has heard these aims says of the time up to `t`. Its ball flies level. */
function told(aims, t, [startX, y, pace]) {
  const view = { ball: fine(startX, y), velocity: fine(pace, 0), aim: fine(250)[0], moved_at: 0 };
  const rally = rallyOf(view, view.aim);
  let [x, vx, place] = [startX, pace, 250];
  for (let now = 0; now <= t; now++) {
    if (now > 0 && now % TICK_MS === 0) {
      place = clamp(rally.aim, place - STEP_PX, place + STEP_PX);
      const hit = x >= FACE && x + vx < FACE && Math.abs(y - place) < 52;
      [x, vx] = hit ? [2 * FACE - x - vx, -vx] : [x + vx, vx];
      applyMotion(rally, [now, "moved", ...fine(x, y, vx, 0, place)]);
    }
    for (const { aim, at } of aims) if (at === now) applyMotion(rally, [at, "aimed", ...fine(aim)]);
  }
  return rally;
}

/** Plays a script of pointer places over a link. `lateMs` is how much too late aims apply. */
function play(pointer, options) {
  const { hz = 60, roundTripMs = 0, lateMs = 0, ms = 900, ball = [400, 250, 0], waiting } = options;
  const paddle = new Paddle(LANE, CONFIG, told([], 0, ball));
  const [aims, pictures] = [[], []];
  for (let t = 0; t < ms; t += 1000 / hz) {
    const heard = aims.filter(({ sentAt }) => sentAt + roundTripMs <= t);
    const applied = heard.map(({ aim, at }) => ({ aim, at: at + lateMs }));
    const rally = told(applied, t, ball);
    paddle.aimAt(pointer(t));
    const next = paddle.takeAim(rally, t, waiting);
    if (next) aims.push({ ...next, sentAt: t });
    paddle.lead(rally, t, 1000 / hz);
    const { lost } = paddle.withhold({ ...rally, lost: rally.path[0][0] < 0 }, ["lost"]);
    const drawn = paddle.ball ?? ballAt(rally, t);
    pictures.push({ t, place: paddle.place, ball: drawn, lost, heard: rally.path[0] });
  }
  return { aims, pictures, paddle };
}

describe("the aims that a paddle sends", () => {
  for (const hz of [60, 144, 1000]) {
    test(`are one a tick at most at ${hz} Hz, and end on the pointer's last place`, () => {
      const { aims } = play((t) => 100 + Math.min(t, 203), { hz, ms: 300 });
      const ticks = aims.map(({ at }) => Math.floor(at / TICK_MS));
      assert.ok(ticks.length >= 11, `${ticks}`);
      assert.deepEqual(ticks, [...new Set(ticks)]);
      assert.equal(aims.at(-1).aim, 303);
    });
  }

  test("never repeat, for a pointer that rests, trembles or moves beyond a wall", () => {
    const sent = (pointer) => play(pointer, { ms: 2000 }).aims.map(({ aim }) => aim);
    assert.deepEqual(
      [sent(() => 250), sent((t) => 300 + Math.sin(t) / 4), sent((t) => -t), sent((t) => 460 + t)],
      [[], [300], [45], [455]],
    );
  });

  test("include one again that the server turned away, but not one that is on its way", () => {
    const sent = (waiting) => play(() => 100, { roundTripMs: Infinity, ms: 2000, waiting }).aims;
    assert.deepEqual([sent(false).length, sent(true).length], [2, 1]);
  });
});

describe("the paddle that is drawn", () => {
  for (const link of [{}, { roundTripMs: 180 }, { roundTripMs: 400, lateMs: 200, hz: 144 }]) {
    test(`starts at once, keeps its limit and never turns back: ${JSON.stringify(link)}`, () => {
      const { pictures } = play(() => 440, link);
      const stride = CONFIG.paddle_speed / (link.hz ?? 60);
      assert.equal(pictures[0].place, 250 + stride);
      pictures.slice(1).forEach(({ place }, index) => {
        const step = place - pictures[index].place;
        assert.ok(step >= 0 && step <= stride + 1e-9, `a step of ${step}`);
      });
      assert.equal(pictures.find(({ t }) => t > 250).place, 440);
    });
  }

  test("returns a ball before a slow server has heard of it, and then hands it over", () => {
    const link = { roundTripMs: 200, ball: [300, 100, -8] };
    const { pictures, paddle } = play((t) => (t > 370 ? 100 : 250), link);
    assert.ok(Math.min(...pictures.map(({ ball: [x] }) => x)) > FACE - 8);
    assert.equal(paddle.ball, null);
    assert.ok(pictures.at(-1).ball[0] > 200);
  });

  test("gives up that guess when the aim came too late", () => {
    const link = { roundTripMs: 200, lateMs: 150, ball: [300, 100, -8] };
    const { pictures } = play((t) => (t > 370 ? 100 : 250), link);
    assert.ok(pictures.find(({ t }) => t > 550).ball[0] > FACE);
    assert.ok(pictures.find(({ t }) => t > 620).ball[0] < 0);
  });

  test("shows no loss that its aim undoes, and a real one once that is answered", () => {
    const [saved, missed] = [0, 150].map((lateMs) => {
      const link = { roundTripMs: 300, lateMs, ball: [300, 100, -8] };
      return play((t) => (t > 370 ? 100 : 250), link).pictures;
    });
    assert.ok(saved.some(({ heard }) => heard[0] < 0) && saved.every(({ lost }) => !lost));
    assert.ok(missed.find(({ t }) => t > 700).lost);
  });

  test("lets a ball by that a slow server still returns from where the paddle was", () => {
    const link = { roundTripMs: 300, ball: [300, 250, -8] };
    const { pictures } = play((t) => (t > 370 ? 100 : 250), link);
    assert.ok(pictures.some(({ t, heard }) => t > 600 && heard[0] > FACE));
    pictures.slice(1).forEach(({ ball }, last) => assert.ok(ball[0] < pictures[last].ball[0] + 1));
  });

  test("eases the ball over to a corrected course", () => {
    const paddle = new Paddle(LANE, CONFIG, told([], 0, [300, 100, 8]));
    const heights = Array.from({ length: 30 }, (_, picture) => {
      const t = (picture * 1000) / 60;
      const rally = told([], t, [300, t < 100 ? 100 : 190, 8]);
      paddle.lead(rally, t, 1000 / 60);
      return (paddle.ball ?? ballAt(rally, t))[1];
    });
    heights.slice(1).forEach((y, last) => assert.ok(y >= heights[last] && y < heights[last] + 35));
    assert.deepEqual([heights.at(-1), paddle.ball], [190, null]);
  });

  test("guesses nothing once a view, as after a pause, shows that its aim was heard", () => {
    const ball = [300, 100, -8];
    const { aims, paddle } = play(() => 100, { ball, ms: 400 });
    for (let t = 400; t < 700; t += TICK_MS) {
      paddle.lead({ ...told(aims, t, ball), aimedAt: -Infinity }, t, TICK_MS);
      assert.equal(paddle.ball, null);
    }
  });

  test("waits for a ball that is beside it", () => {
    const { pictures } = play(() => 45, { roundTripMs: Infinity, ball: [37, 100, 0] });
    assert.equal(Math.min(...pictures.map(({ place }) => place)), 100 + 7 + 45);
  });

  test("eases back to the server's when the player has no say", () => {
    const { paddle } = play(() => 400, { roundTripMs: Infinity });
    const rally = told([], 900, [400, 250, 0]);
    paddle.follow(rally, 900, 16);
    assert.ok(paddle.place > 300 && paddle.place < 400);
    paddle.follow(rally, 900, 500);
    assert.ok(Math.abs(paddle.place - 250) < 0.1);
  });
});
