import { el } from "../shell/dom.js";
import { reducedMotion } from "../shell/motion.js";

const PIECES = 110;
const COLOURS = ["#ffc53d", "#6fe3a1", "#7cc4ff", "#ff8fb1", "#f4f2fa"];

/**
 * One shower, which clears itself away.
 * @param {HTMLElement} room
 */
export function throwConfetti(room) {
  if (reducedMotion.matches) return;
  const shower = el("div", { class: "confetti", "aria-hidden": "true" });
  room.append(shower);
  const falls = Array.from({ length: PIECES }, (_, index) => {
    const piece = shower.appendChild(el("i"));
    piece.style.left = `${100 * Math.random()}%`;
    piece.style.background = COLOURS[index % COLOURS.length];
    const [drift, turns] = [20 * Math.random() - 10, 2 + 3 * Math.random()];
    const landed = { translate: `${drift}vw 110vh`, rotate: `1 1 ${Math.random()} ${turns}turn` };
    const timing = { duration: 2200 + 1600 * Math.random(), delay: 500 + 1500 * Math.random() };
    return piece.animate([landed], { ...timing, easing: "ease-in" }).finished;
  });
  Promise.allSettled(falls).then(() => shower.remove());
}
