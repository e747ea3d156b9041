// The shell names no game, so this one brings its own stylesheet. Importing this waits for it.

import { el } from "../../shell/dom.js";

const link = el("link", { rel: "stylesheet", href: new URL("gems.css", import.meta.url).href });
document.head.append(link);
await new Promise((resolve) => (link.onload = link.onerror = resolve));
