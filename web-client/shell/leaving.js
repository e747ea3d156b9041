// Asks the visitor before they leave a page on which they have something to lose.

/** @type {(() => boolean)[]} */
const risks = [];

const hasRisk = () => risks.some((isAtRisk) => isAtRisk());

/** @param {() => boolean} isAtRisk is asked whenever the visitor is about to leave */
export const askBeforeLeaving = (isAtRisk) => void risks.push(isAtRisk);

/**
 * No browser on an iPhone or iPad asks on `beforeunload`. That cannot be tested for, but only
 * those browsers know this property.
 */
const ignoresBeforeUnload = () => CSS.supports("-webkit-touch-callout", "none");

/** @param {MouseEvent} click */
function leavesPage({ target, defaultPrevented, metaKey }) {
  const link = target instanceof Element && target.closest("a[href]:not([download], [target])");
  return Boolean(link) && !defaultPrevented && !metaKey;
}

addEventListener("beforeunload", (event) => {
  if (!hasRisk()) return;
  event.preventDefault();
  // Chrome before 119 asks only if this is set.
  event.returnValue = true;
});

addEventListener("click", (event) => {
  if (!leavesPage(event) || !ignoresBeforeUnload() || !hasRisk()) return;
  if (!confirm("Leave this page? You may lose a run.")) event.preventDefault();
});
