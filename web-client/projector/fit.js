// Nobody can scroll a projector, so each pane's text is set at the largest size at which all of it
// fits.

const SMALLEST = 0.35;
/** Below this size, a name is cut short before the type shrinks any more for its sake. */
const SMALLEST_FOR_A_NAME = 0.8;
const HALVINGS = 6;
/**
 * A name may be cut once about fourteen letters show, so that a long one does not keep all the text
 * small.
 */
const ENOUGH_OF_A_NAME_EM = 9;

/** @param {HTMLElement} words */
function isCutShort(words) {
  const em = parseFloat(getComputedStyle(words).fontSize);
  const cut =
    words.scrollWidth > words.clientWidth || words.scrollHeight > words.clientHeight + em / 2;
  return cut && words.clientWidth < ENOUGH_OF_A_NAME_EM * em;
}

/** @param {HTMLElement} board whose panes each say in `--largest` how far they may grow */
export function fitPanes(board) {
  /** @type {NodeListOf<HTMLElement>} */
  const boxes = board.querySelectorAll(".projector-fit");
  for (const box of boxes) {
    const content = box.firstElementChild;
    if (!(content instanceof HTMLElement)) continue;
    /** @type {NodeListOf<HTMLElement>} */
    const words = box.querySelectorAll("bdi, .podium-result");
    // The size is stored on the board, since a patch would wipe it from the pane and misplace
    // sliding rows.
    const name = `--fit-${box.parentElement?.dataset.key}`;
    /** @param {number} scale */
    const fits = (scale) => {
      board.style.setProperty(name, `${scale}em`);
      if (scale > SMALLEST_FOR_A_NAME && [...words].some(isCutShort)) return false;
      return content.offsetHeight <= box.clientHeight && content.offsetWidth <= box.clientWidth;
    };
    let [low, high] = [SMALLEST, Number(getComputedStyle(box).getPropertyValue("--largest")) || 1];
    if (fits(high)) continue;
    for (let step = 0; step < HALVINGS; step++) {
      const middle = (low + high) / 2;
      if (fits(middle)) low = middle;
      else high = middle;
    }
    fits(low);
  }
}
