// Posts a file byte for byte. Unlike `fetch`, this can tell how far it has got.

import { Problem } from "../protocol/problem.js";
import { API_ROOT, retrying } from "./api.js";

/**
 * An upload is given up after this long with no progress, so a slow link has as long as it needs.
 */
const SILENCE_LIMIT_MS = 120_000;

/** What is wrong with a replay, and where. */
export class Fault extends Problem {
  /** @param {{code: string, detail?: string, t?: number, input?: number}} report */
  constructor({ code, detail, t, input }) {
    super(code, detail ?? code);
    this.t = t ?? null;
    this.input = input ?? null;
  }
}

/**
 * Every upload is safe to repeat: verifying and playing back store nothing, and a run that is
 * handed in twice gets the same receipt.
 * @type {typeof post}
 */
export const upload = (path, body, options) => retrying(true, () => post(path, body, options));

/**
 * @param {string} path
 * @param {Blob} body
 * @param {{token?: string, progress?: (share: number) => void}} [options]
 * @returns {Promise<any>}
 */
function post(path, body, { token, progress } = {}) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const watch = () => setTimeout(() => request.abort(), SILENCE_LIMIT_MS);
    let limit = watch();
    request.upload.onprogress = ({ loaded, total }) => {
      clearTimeout(limit);
      limit = watch();
      progress?.(total ? loaded / total : 1);
    };
    request.onloadend = () => {
      clearTimeout(limit);
      const { status, response } = request;
      if (status === 0) reject(Problem.unreachable());
      else if (status < 300 && response) resolve(response);
      else if (response?.code && status !== 429 && status !== 503) reject(new Fault(response));
      else reject(Problem.fromFailure(status, response, request.getResponseHeader("Retry-After")));
    };
    request.open("POST", API_ROOT + path);
    request.responseType = "json";
    request.setRequestHeader("Content-Type", "application/json");
    if (token) request.setRequestHeader("Authorization", `Bearer ${token}`);
    request.send(body);
  });
}
