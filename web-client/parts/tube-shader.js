// The WebGL half of the arcade tube. One context serves every screen of a page.

/** @import { Glass } from "./types.js" */

const VERTICES = `
attribute vec2 corner;
varying vec2 point;
void main() {
  point = vec2(corner.x, -corner.y);
  gl_Position = vec4(corner, 0.0, 1.0);
}`;

// The first line of main() is pictureAt() of tube.js, and must stay so.
const FRAGMENTS = `
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
uniform sampler2D picture, halo;
uniform float bulge, bloom, scanlines, fringe, lines;
varying vec2 point;
void main() {
  vec2 source = point * (1.0 + bulge * dot(point, point)) / (1.0 + bulge);
  float rim = dot(source, source);
  vec2 at = 0.5 + 0.5 * source;
  vec2 parting = source * rim * fringe * 0.0022;
  vec3 colour = vec3(
    texture2D(picture, at + parting).r,
    texture2D(picture, at).g,
    texture2D(picture, at - parting).b);

  // The beam is wider where it is bright, so the gaps hardly cut through lettering.
  float gap = abs(2.0 * fract(at.y * lines) - 1.0);
  colour *= 1.0 + scanlines * (0.35 - gap * (1.5 - colour.g));
  vec3 glow = texture2D(halo, at).rgb;
  colour += bloom * glow * glow * (1.0 - 0.6 * colour) + 0.02;

  vec2 corner = max(abs(source) - 0.95, 0.0);
  float inside = clamp((0.05 - length(corner)) * 160.0, 0.0, 1.0);
  gl_FragColor = vec4(colour * (1.04 - 0.08 * rim) * inside, 1.0);
}`;

const SOFTWARE = /swiftshader|llvmpipe|software|basic render/i;
/** Scanlines any closer than three pixels turn into moiré. */
const PIXELS_PER_LINE = 3;
const MOST_LINES = 240;

export class TubeShader {
  #gl;
  #program;

  /** @returns {TubeShader | null} null where WebGL is missing or will not build the shader */
  static create() {
    /** @type {WebGLContextAttributes} */
    const options = { alpha: false, antialias: false, depth: false };
    const gl = document.createElement("canvas").getContext("webgl", options);
    const program = gl && link(gl);
    return gl && program && new TubeShader(gl, program);
  }

  /**
   * @param {WebGLRenderingContext} gl
   * @param {WebGLProgram} program
   */
  constructor(gl, program) {
    this.#gl = gl;
    this.#program = program;
    // Chromium and Safari hide the name unless asked this way, and Firefox warns if asked.
    const names =
      /webkit/i.test(gl.getParameter(gl.RENDERER)) && gl.getExtension("WEBGL_debug_renderer_info");
    this.inSoftware = SOFTWARE.test(
      gl.getParameter(names ? names.UNMASKED_RENDERER_WEBGL : gl.RENDERER),
    );

    gl.useProgram(program);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
    const corner = gl.getAttribLocation(program, "corner");
    gl.enableVertexAttribArray(corner);
    gl.vertexAttribPointer(corner, 2, gl.FLOAT, false, 0, 0);
    // Canvases are stored premultiplied, so this saves converting them.
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    ["picture", "halo"].forEach((name, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
      gl.uniform1i(gl.getUniformLocation(program, name), unit);
    });
  }

  get lost() {
    return this.#gl.isContextLost();
  }

  /**
   * @param {HTMLCanvasElement} picture
   * @param {HTMLCanvasElement} halo a small copy of it
   * @param {Glass} glass
   * @returns {CanvasImageSource} good until the next call
   */
  run(picture, halo, glass) {
    const gl = this.#gl;
    const { width, height } = picture;
    if (gl.canvas.width !== width) gl.canvas.width = width;
    if (gl.canvas.height !== height) gl.canvas.height = height;
    gl.viewport(0, 0, width, height);
    [picture, halo].forEach((source, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    });
    const lines = Math.min(height / PIXELS_PER_LINE, MOST_LINES);
    for (const [name, value] of Object.entries({ ...glass, lines })) {
      gl.uniform1f(gl.getUniformLocation(this.#program, name), value);
    }
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    return gl.canvas;
  }
}

/** @param {WebGLRenderingContext} gl */
function link(gl) {
  const program = gl.createProgram();
  for (const [type, source] of /** @type {const} */ ([
    [gl.VERTEX_SHADER, VERTICES],
    [gl.FRAGMENT_SHADER, FRAGMENTS],
  ])) {
    const shader = gl.createShader(type);
    if (!program || !shader) return null;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return gl.getProgramParameter(program, gl.LINK_STATUS) ? program : null;
}
