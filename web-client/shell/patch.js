// Makes what is on the page match a fresh build of it. Nodes are kept where they can be, and with
// them focus, selection and a click that is half done.

/** @import { Child } from "./dom.js" */

/**
 * As `fill`. A kept element keeps its listeners, so `data-key` must tell apart any two whose
 * listeners differ. It also lets a row be followed to its new place.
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
  // What had focus is gone. The keyboard goes on from here, not from the top of the page.
  parent.tabIndex = -1;
  parent.focus({ preventScroll: true });
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  const kind = node.matches("button, .button") ? node.textContent : node.className;
  return `${node.nodeName} ${node.dataset.key ?? kind}`;
}

/**
 * @param {Node} parent
 * @param {Node[]} fresh
 */
function patchChildren(parent, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  }
  const wanted = fresh.map((node) => {
    const kept = spare.get(identity(node))?.shift();
    if (kept && !kept.isEqualNode(node)) patchNode(kept, node);
    return kept ?? node;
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
    kept.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of kept.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) kept.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
  }
  patchChildren(kept, [...fresh.childNodes]);
}
