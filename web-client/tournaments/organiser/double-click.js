// An order changes the buttons, so the second half of a double click would land on another one:
// on "Unlock entry", on a dialog that has just opened, or on what a closed dialog lay over.

const ORDER_BUTTONS = ":is(.organiser, dialog, .projector-foot) button:not(.pager *)";
/** Safari on a phone does not count taps, so two are one if they are this close. */
const DOUBLE_TAP = { ms: 400, px: 30 };

/** From now on, a double click on an organiser's button is one click. */
export function ignoreSecondClicks() {
  /** @type {MouseEvent | null} the last click, if it was on such a button */
  let first = null;
  let touched = false;

  /** @type {(click: MouseEvent, before: MouseEvent) => boolean} */
  const follows = (click, before) =>
    click.detail > 1 ||
    (touched &&
      click.detail > 0 &&
      click.timeStamp - before.timeStamp < DOUBLE_TAP.ms &&
      Math.hypot(click.x - before.x, click.y - before.y) < DOUBLE_TAP.px);

  addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"), true);
  addEventListener(
    "click",
    (click) => {
      if (first && follows(click, first)) {
        click.preventDefault();
        click.stopPropagation();
      } else {
        const onOrder = click.target instanceof Element && click.target.closest(ORDER_BUTTONS);
        first = onOrder ? click : null;
      }
    },
    true,
  );
}
