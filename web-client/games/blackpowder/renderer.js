import { Tube } from "../../parts/tube.js";
import { Pen } from "./art/pen.js";
import { SpriteCache } from "./art/sprite-cache.js";
import { SIZE } from "./layout.js";
import { CONFIG, glass } from "./look.js";
import { Lore } from "./lore.js";
import { drawDuel } from "./screens/duel.js";
import { drawChoices } from "./screens/fittings.js";
import { drawHire } from "./screens/hire.js";
import { drawPack } from "./screens/pack.js";
import { drawSealed } from "./screens/sealed.js";
import { drawVerdict } from "./screens/verdict.js";
import { voicesOf } from "./story.js";

/** @import { Renderer } from "../../parts/types.js" */
/** @import { Config } from "../../protocol/messages.js" */
/** @import { Scene } from "../../timeline/scene.js" */
/** @import { Picture, Run } from "./types.js" */

/**
 * @param {Config} config
 * @returns {Renderer<Run>}
 */
export function createRenderer(config) {
  const lore = new Lore(config);
  const colours = lore.theme.palette;
  const sideColours = [colours.west, colours.east];
  const sprites = new SpriteCache();
  const tube = new Tube();

  return (surface, scene) => {
    const { model: run, t, intent, names } = scene;
    const { calm } = surface;
    const moment = {
      subject: subjectOf(scene, calm),
      ambience: calm || run.phase === "pack" ? 0 : t,
    };
    tube.show(surface, glass(), moment, (context) => {
      const scale = context.canvas.width / SIZE;
      context.scale(scale, context.canvas.height / SIZE);
      sprites.fit(scale);
      const [pen, voices] = [new Pen(context), voicesOf(run, Boolean(intent), names)];
      const age = t - run.changedAt;
      draw({ pen, sprites, lore, colours, sideColours, voices, run, intent, t, age, calm });
    });
  };
}

/**
 * Changes whenever the picture does, apart from what only passes the time, such as tumbleweed.
 * @param {Scene<Run>} scene
 * @param {boolean} calm
 */
function subjectOf({ model: run, t, intent }, calm) {
  const moving = ["duel", "sealed"].includes(run.phase) || t - run.changedAt <= CONFIG.swapMs;
  const { phase, round, swaps, changedAt } = run;
  return [phase, round, swaps, changedAt, moving && t, intent?.revision, calm].join();
}

/** @param {Picture} picture */
function draw(picture) {
  const { phase, duel } = picture.run;
  picture.pen.block(0, 0, SIZE, SIZE, picture.colours.night);
  if (duel) (phase === "duel" ? drawDuel : drawVerdict)(picture, duel);
  else if (phase === "sealed") drawSealed(picture);
  else (phase === "hire" ? drawHire : drawPack)(picture);
  drawChoices(picture);
}
