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

/**
 * Acts as a pointer goes down, since a click waits for the finger to lift. A keyboard and a screen
 * reader still click.
 * @param {HTMLElement} button
 * @param {(byPointer: boolean) => void} pressed
 */
export function onPress(button, pressed) {
  button.addEventListener("pointerdown", (event) => event.button === 0 && pressed(true));
  button.addEventListener("click", (event) => event.detail === 0 && pressed(false));
}
