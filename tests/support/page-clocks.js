// Page scripts that change how time passes for a page.

/**
 * Gives the page a screen of at most `perSecond` frames. With no GPU, drawing sixty a second takes
 * a third of a core for each open page.
 */
export function limitFrameRate(perSecond) {
  const { requestAnimationFrame, setTimeout } = globalThis;
  const waiting = [];
  let resting = false;

  function frame(now) {
    resting = true;
    setTimeout(wake, 1000 / perSecond);
    for (const draw of waiting.splice(0)) {
      try {
        draw(now);
      } catch (error) {
        globalThis.reportError(error);
      }
    }
  }

  function wake() {
    resting = false;
    if (waiting.length > 0) requestAnimationFrame(frame);
  }

  globalThis.requestAnimationFrame = (draw) => {
    if (waiting.push(draw) === 1 && !resting) requestAnimationFrame(frame);
  };
}

/** Makes all that the page can tell the time by run `speed` times as fast. */
export function speedUpClocks(speed) {
  const { Date: RealDate, Event, performance, requestAnimationFrame } = globalThis;

  const realNow = performance.now.bind(performance);
  performance.now = () => realNow() * speed;
  globalThis.requestAnimationFrame = (draw) => requestAnimationFrame((now) => draw(now * speed));
  const { get: realTimeStamp } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      return realTimeStamp.call(this) * speed;
    },
  });

  for (const name of ["setTimeout", "setInterval"]) {
    const real = globalThis[name];
    globalThis[name] = (task, ms = 0, ...args) => real(task, ms / speed, ...args);
  }

  const openedAt = RealDate.now();
  globalThis.Date = class extends RealDate {
    static now = () => openedAt + (RealDate.now() - openedAt) * speed;

    constructor(...args) {
      super(...(args.length > 0 ? args : [Date.now()]));
    }
  };
}
