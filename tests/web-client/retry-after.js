// Gives the fake browser's replies a `Retry-After` header, from the `retryAfter` of their body.

import "../support/fake-browser.js";

const { fetch, XMLHttpRequest } = globalThis;
const headerOf = (body, name) => (name === "Retry-After" && body?.retryAfter) || null;

XMLHttpRequest.prototype.getResponseHeader = function (name) {
  return headerOf(this.response, name);
};

async function fetchWithHeaders(...request) {
  const response = await fetch(...request);
  const body = await response.json();
  return { ...response, headers: { get: (name) => headerOf(body, name) } };
}

Object.defineProperty(globalThis, "fetch", { value: fetchWithHeaders });
