// Makes what is on the page match a fresh build of it. Nodes are kept where they can be, and with
// them focus, selection and a click that is half done.

import { clickHandlers, onClick } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * Works like `fill`, but reuses the old element with the same `data-key`, or else the next one with
 * the same tag and class. That element takes the new one's attributes, children and click handler.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  const hadFocus = parent.contains(document.activeElement);
  const nodes = children.flatMap((child) => {
    if (!child) return [];
    return [typeof child === "string" ? new Text(child) : child];
  });
  patchChildren(parent, nodes);
  if (!hadFocus || parent.contains(document.activeElement)) return;
  // The focused element is gone, so the parent takes over and keeps the keyboard's place.
  parent.tabIndex = -1;
  parent.focus({ preventScroll: true });
}

/** @param {Node} node */
const identity = (node) =>
  node instanceof HTMLElement
    ? `${node.nodeName} ${node.dataset.key ?? node.className}`
    : node.nodeName;

/**
 * @param {Node} parent
 * @param {Node[]} fresh
 */
function patchChildren(parent, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const alike = spare.get(identity(node));
    if (alike) alike.push(node);
    else spare.set(identity(node), [node]);
  }
  /** @type {(node: Node, fits: (old: Node) => boolean) => Node | undefined} */
  const take = (node, fits) => {
    const alike = spare.get(identity(node)) ?? [];
    const at = alike.findIndex(fits);
    return at < 0 ? undefined : alike.splice(at, 1)[0];
  };
  // Unchanged controls are paired first, so that focus stays on one when its neighbour goes.
  const unchanged = fresh.map((node) =>
    /^(A|BUTTON)$/.test(node.nodeName) ? take(node, (old) => old.isEqualNode(node)) : undefined,
  );
  const wanted = fresh.map((node, index) => {
    const kept = unchanged[index] ?? take(node, () => true) ?? node;
    if (kept !== node) patchNode(kept, node);
    return kept;
  });
  for (const node of [...spare.values()].flat()) node.remove();

  wanted.forEach((node, index) => {
    // Moving a node takes its focus away, so the others move round it.
    if (node.contains(document.activeElement)) {
      while (parent.childNodes[index] !== node) parent.childNodes[index].remove();
    }
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

/**
 * @param {Node} kept
 * @param {Node} fresh
 */
function patchNode(kept, fresh) {
  if (!(kept instanceof Element && fresh instanceof Element)) {
    if (kept.nodeValue !== fresh.nodeValue) kept.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of kept.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) kept.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
  }
  if (clickHandlers.has(kept) || clickHandlers.has(fresh)) onClick(kept, clickHandlers.get(fresh));
  patchChildren(kept, [...fresh.childNodes]);
}
