/** A second Enter this soon after one in play is a bounce, and no wish to play again. */
const BOUNCE_MS = 1500;

/**
 * The result's button takes focus, so the Enter or Space that ended a run would press it, by
 * repeating or by a double press, and skip the result.
 */
export function guardResult() {
  let enteredAt = -Infinity;
  /** @param {KeyboardEvent} event */
  const guard = (event) => {
    const { key, target, repeat, timeStamp } = event;
    if (key !== "Enter" && key !== " ") return;
    if (target instanceof HTMLButtonElement && target.closest(".result")) {
      if (repeat || (key === "Enter" && timeStamp - enteredAt < BOUNCE_MS)) event.preventDefault();
    } else if (key === "Enter" && !document.querySelector(".result")) {
      enteredAt = timeStamp;
    }
  };
  addEventListener("keydown", guard, { capture: true });
}
