import { loadStylesheet } from "../../parts/stylesheet.js";

await loadStylesheet(new URL("gems.css", import.meta.url));
