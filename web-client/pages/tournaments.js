import { fetchGames } from "../connection/api.js";
import { follow } from "../connection/changes.js";
import { heldModerator } from "../identity/moderator.js";
import { el } from "../shell/dom.js";
import { lettering } from "../shell/lettering.js";
import { tournamentStrip } from "../tournaments/daily.js";
import { tournamentList } from "../tournaments/listing.js";

/** @type {import("../shell/page.js").OpenPage} */
export async function open() {
  const games = await fetchGames();
  const [whose, scope] = heldModerator() ? ["all", "Public or by code"] : ["public", "Public"];
  const lists = [
    { title: "Yours", whose: "mine", state: "open" },
    { title: `${scope}, open`, whose, state: "open", empty: "None is open just now." },
    { title: "Yours, finished", whose: "mine", state: "over" },
    { title: `${scope}, finished`, whose, state: "over", empty: "None has finished yet." },
  ].map((about) => tournamentList(about, games));
  const refresh = async () =>
    (await Promise.all(lists.map((list) => list.refresh()))).every(Boolean);
  await refresh();
  follow(["tournaments"], refresh);

  const content = el(
    "div",
    { class: "page" },
    el(
      "div",
      { class: "page-head" },
      el("h1", {}, lettering("Tournaments")),
      el("a", { class: "button primary large", href: "/tournaments/new" }, "Make a tournament"),
    ),
    el(
      "p",
      { class: "page-about" },
      "For a class, an office or a club of bots. Players need only a code, and anybody can " +
        "check the result.",
    ),
    tournamentStrip(games),
    ...lists.map(({ element }) => element),
  );
  return { title: "Tournaments", content };
}
