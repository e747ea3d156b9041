/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * Builds an element. A string child is always text, and an absent child or attribute is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) element.setAttribute(name, "");
    else if (value || value === 0) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @param {Attributes} attributes
 * @param {() => void} clicked
 * @param {Child[]} children
 */
export function button(attributes, clicked, ...children) {
  const element = el("button", { type: "button", ...attributes }, ...children);
  onClick(element, () => clicked());
  return element;
}

/** @type {WeakMap<Element, ((element: Element) => void) | undefined>} */
export const clickHandlers = new WeakMap();

/**
 * Sets an element's one click handler. `patch` may move the handler to an older element that it
 * keeps on the page, so the handler is told which element was clicked.
 * @param {Element} element
 * @param {(element: Element) => void} [clicked]
 */
export function onClick(element, clicked) {
  if (!clickHandlers.has(element)) {
    element.addEventListener("click", () => clickHandlers.get(element)?.(element));
  }
  clickHandlers.set(element, clicked);
}

/**
 * A decorative picture of one path.
 * @param {string} className
 * @param {string} viewBox
 * @param {string} outline
 */
export function svg(className, viewBox, outline) {
  const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  picture.setAttribute("class", className);
  picture.setAttribute("viewBox", viewBox);
  picture.setAttribute("aria-hidden", "true");
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", outline);
  picture.append(path);
  return picture;
}
