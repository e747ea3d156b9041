// The seed commitment, and the files from which anybody can check the result.

import { fileUrl } from "../../connection/tournaments.js";
import { checkButton } from "../../replay/check-button.js";
import { el } from "../../shell/dom.js";
import { card } from "../../shell/form.js";
import { icon } from "../../shell/icons.js";
import { patch } from "../../shell/patch.js";

/** @import { Venue } from "./venue.js" */

/** @param {Venue} venue */
export function proofCard(venue) {
  const body = el("div", { class: "event-proof" });
  const loadCheck = async () =>
    (await import("../../device/check-tournament.js")).tournamentCheck(venue);
  venue.show(({ id, code, state, commitment, secret }) => {
    const exported = `tickproof-${code}.json`;
    /** @type {(label: string, file: "csv" | "export") => HTMLElement} */
    const download = (label, file) =>
      el(
        "a",
        { class: "button", href: fileUrl(id, file), download: true },
        icon("download"),
        label,
      );
    /** @type {(label: string, hex: string) => HTMLElement} */
    const figure = (label, hex) =>
      el("div", {}, el("h3", { class: "eyebrow" }, label), el("code", { class: "token" }, hex));
    patch(
      body,
      state !== "waiting" &&
        el(
          "div",
          { class: "actions" },
          secret && checkButton(loadCheck),
          download("Standings (CSV)", "csv"),
          secret && download("Export", "export"),
        ),
      secret
        ? el(
            "p",
            {},
            "The export holds every replay. With no server, ",
            el("code", {}, `tickproof audit ${exported}`),
            " plays them all again, and checks the seeds and the standings.",
          )
        : el(
            "p",
            {},
            "Every seed comes from a secret that is fixed already. This is its SHA-256 hash. " +
              "The secret and an export of every replay are published at the end.",
          ),
      figure("Seed commitment", commitment),
      secret && figure("Secret", secret),
    );
  });
  return card("Check the result", body);
}
