// Just enough of a browser for the modules that keep a player's account and runs. It has no
// IndexedDB, so what would go there stays in memory. Import it before them.

const stored = {};
Object.defineProperties(stored, {
  getItem: { value: (key) => stored[key] ?? null },
  setItem: { value: (key, value) => void (stored[key] = value) },
  removeItem: { value: (key) => void delete stored[key] },
});

/** Set `answer` to a function from a request to `[status, body]`. */
export const server = { answer: null, requests: [] };

async function ask(method, url, body, authorization) {
  const route = `${method} ${url.replace("/api/v1", "")}`;
  const request = { route, body, token: authorization?.replace("Bearer ", "") };
  server.requests.push(request);
  return server.answer(request);
}

/** A reply's `Retry-After` header comes from the `retryAfter` of its body. */
const headerOf = (body, name) => (name === "Retry-After" && body?.retryAfter) || null;

class XMLHttpRequest {
  upload = {};
  headers = {};
  open = (method, url) => Object.assign(this, { method, url });
  setRequestHeader = (name, value) => (this.headers[name] = value);
  getResponseHeader = (name) => headerOf(this.response, name);
  async send(body) {
    const { method, url, headers } = this;
    [this.status, this.response] = await ask(method, url, body, headers.Authorization);
    this.onloadend();
  }
}

async function fetch(url, { method, body, headers }) {
  const [status, reply] = await ask(method, url, body, headers.Authorization);
  const get = (name) => headerOf(reply, name);
  return { status, ok: status < 300, headers: { get }, json: async () => reply };
}

const globals = {
  localStorage: stored,
  navigator: { onLine: true, userAgent: "Chrome/140" },
  document: new EventTarget(),
  addEventListener() {},
  XMLHttpRequest,
  fetch,
};
for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, configurable: true });
}

export const refusal = (status, code) => [status, { code, detail: code }];

export function resetBrowser() {
  for (const key of Object.keys(stored)) delete stored[key];
  server.requests = [];
}
