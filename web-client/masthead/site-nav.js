// The links in the masthead. On a narrow screen they fold into a menu.

import { heldModerator, onModeratorChange } from "../identity/moderator.js";
import { button, el, fill } from "../shell/dom.js";
import { icon } from "../shell/icons.js";

const PLACES = [
  ["/", "Games"],
  ["/tournaments", "Tournaments"],
  ["/boards", "Leaderboards"],
  ["/playing", "Playing now"],
  ["/verify", "Verify a replay"],
  ["/submit", "Hand in a run"],
];

export function createSiteNav() {
  const list = el("ul", { id: "site-links" });
  const opener = button(
    { class: "tool", "aria-label": "Menu", "aria-controls": list.id, "aria-expanded": "false" },
    () => setOpen(!isOpen()),
    icon("menu"),
  );
  const nav = el("nav", { class: "site-nav", "aria-label": "Site" }, opener, list);
  const isOpen = () => opener.getAttribute("aria-expanded") === "true";
  /** @param {boolean} open */
  const setOpen = (open) => opener.setAttribute("aria-expanded", String(open));

  function show() {
    const here = location.pathname.replace(/(.)\/$/, "$1");
    const places = heldModerator() ? [...PLACES, ["/admin", "Moderation"]] : PLACES;
    const links = places.map(([href, title]) =>
      el("li", {}, el("a", { href, "aria-current": href === here && "page" }, title)),
    );
    fill(list, ...links);
  }

  nav.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !isOpen()) return;
    // On a game's page, Escape would also end the run.
    event.stopPropagation();
    setOpen(false);
    opener.focus();
  });
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, (event) => event.composedPath().includes(nav) || setOpen(false));
  }
  onModeratorChange(show);
  show();
  return nav;
}
