import { loadStylesheet } from "../../parts/stylesheet.js";

loadStylesheet(new URL("gems.css", import.meta.url));
