// Turns the files in an exported page's payload into modules, and runs export/main.js. Each
// becomes a data: URL, which is all that a page from disk may load without a request.

(async () => {
  const IMPORT = /\b(from |import ?\(?)(["`])(\.\.?\/[^"`]+)\2/g;
  const ASSET = /new URL\("([^"]+)", import\.meta\.url\)/g;
  const STYLE_IMPORT = /^@import "([^"]+)";/gm;

  const payload = JSON.parse(document.getElementById("payload")?.textContent ?? "");
  /** @type {Record<string, string>} */
  const files = payload.files;

  /** @type {(from: string, relative: string) => string} */
  function resolve(from, relative) {
    const parts = from.split("/").slice(0, -1);
    for (const part of relative.split("/")) {
      if (part === "..") parts.pop();
      else if (part !== ".") parts.push(part);
    }
    return parts.join("/");
  }

  /** @type {(type: string, text: string) => string} */
  const dataUrl = (type, text) => `data:${type};charset=utf-8,${encodeURIComponent(text)}`;

  /** @type {(path: string, specifierOf: (path: string) => string) => string} */
  function moduleUrl(path, specifierOf) {
    const code = files[path]
      .replace(
        IMPORT,
        (_, lead, quote, to) => lead + quote + specifierOf(resolve(path, to)) + quote,
      )
      .replace(ASSET, (_, to) => `new URL("${assetUrl(resolve(path, to))}")`);
    // The sourceURL names the file in errors, and keeps two files with the same text apart.
    return dataUrl("text/javascript", `${code}\n//# sourceURL=${path}`);
  }

  /** @type {(path: string) => string} */
  function assetUrl(path) {
    // A worker has no import map, so each of its imports is written out in its place.
    if (path.endsWith(".js")) return moduleUrl(path, assetUrl);
    if (path.endsWith(".svg")) return dataUrl("image/svg+xml", files[path]);
    const sheet = files[path].replace(STYLE_IMPORT, (_, to) => files[resolve(path, to)]);
    return dataUrl("text/css", sheet);
  }

  /** @param {string} path */
  const nameOf = (path) => `tickproof/${path}`;
  try {
    const modules = Object.keys(files).filter((path) => path.endsWith(".js"));
    const imports = modules.map((path) => [nameOf(path), moduleUrl(path, nameOf)]);
    const map = document.createElement("script");
    map.type = "importmap";
    map.textContent = JSON.stringify({ imports: Object.fromEntries(imports) });
    document.head.append(map);
    await (await import(nameOf("export/main.js"))).open(payload);
  } catch (error) {
    const words = `This browser could not start the game. It may be too old. (${error})`;
    document.querySelector("main")?.replaceChildren(words);
  }
})();
