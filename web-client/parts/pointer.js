/**
 * Where a pointer is in a picture of this size, which fills the canvas. It may lie outside.
 * @param {HTMLCanvasElement} canvas
 * @param {{clientX: number, clientY: number}} event
 * @param {number} width
 * @param {number} height
 * @returns {[x: number, y: number]}
 */
export function pointIn(canvas, { clientX, clientY }, width, height) {
  const box = canvas.getBoundingClientRect();
  return [((clientX - box.left) / box.width) * width, ((clientY - box.top) / box.height) * height];
}
