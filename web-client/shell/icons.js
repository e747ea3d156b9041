import { svg } from "./dom.js";

const SPEAKER = "M3 9.5v5h4l5 4.5V5L7 9.5z";

/** Strokes on a 24×24 grid. */
const OUTLINES = {
  again: "M5 12a7.5 7.5 0 1 0 2.4-5.5M6.5 3v4.2h4.2",
  book: "M12 6.5C10 5 7 4.5 3 5v13c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5v13",
  bulb: "M9.5 21h5M9 17.5c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5c0 3 1 5 3.7 5M17 6h3.5c0 3-1 5-3.7 5M12 15v5M8 20h8",
  dice: "M4 4h16v16H4zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  link: "M9 15l6-6M11 6.5l1-1a4.6 4.6 0 0 1 6.5 6.5l-1 1M13 17.5l-1 1A4.6 4.6 0 0 1 5.5 12l1-1",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  menu: "M4 7h16M4 12h16M4 17h16",
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  pause: "M8 5v14M16 5v14",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20.5c1-3.5 4-5 7.5-5s6.5 1.5 7.5 5",
  play: "M7 4.5v15L19.5 12z",
  screen: "M3 4h18v12H3zM12 16v4M8 20h8",
  shield: "M12 3l7.5 3v5.5c0 4.5-3 8-7.5 9.5-4.5-1.5-7.5-5-7.5-9.5V6z",
  signal: "M5 19v-4M11 19v-8M18 5v9M18 19v-.1",
  sliders: "M4 7h8M18 7h2M4 17h2M12 17h8M15 4v6M9 14v6",
  sound: `${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18.5 6a8.5 8.5 0 0 1 0 12`,
  star: "M12 3.5l2.6 5.6 6 .8-4.4 4.2 1.1 6-5.3-2.9-5.3 2.9 1.1-6-4.4-4.2 6-.8z",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  up: "M5 15.5l7-7 7 7",
};

/** @param {keyof typeof OUTLINES} name */
export const icon = (name) => svg("icon", "0 0 24 24", OUTLINES[name]);
