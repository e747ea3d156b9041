import { Problem } from "../protocol/problem.js";
import { createForm, field, submitButton } from "../shell/form.js";
import { fetchTournament } from "./api.js";
import { tournamentUrl } from "./links.js";

const REJOIN_CODE = /^[a-z\d]{8}$/i;

/**
 * Takes a code in any case and with any spaces, or a whole link.
 * @param {string} typed
 */
const codeIn = (typed) => /\/(?:t|join)\/([^/?#\s]+)/i.exec(typed)?.[1] ?? typed.replace(/\W/g, "");

/**
 * Leads to a tournament by its code. A wrong one is refused here, where it can be put right.
 * @param {string} [value]
 */
export function codeBox(value = "") {
  const { element, input } = field("Tournament code", {
    class: "code-input",
    required: true,
    value,
    autocapitalize: "characters",
    autocorrect: "off",
    enterkeyhint: "go",
  });
  const unknown = () =>
    new Problem(
      "unknown_tournament",
      REJOIN_CODE.test(codeIn(input.value))
        ? "This looks like a rejoin code. Enter the tournament’s own code first, which has six " +
            "characters. Its page then has a place for your rejoin code."
        : "No tournament has this code. Check it and try again.",
    );

  async function send() {
    const code = codeIn(input.value);
    if (!code) throw unknown();
    await fetchTournament(code).catch((error) => {
      throw error.code === "unknown_tournament" ? unknown() : error;
    });
    location.assign(tournamentUrl(code));
  }
  return createForm(
    { send, blame: { unknown_tournament: input }, look: "one-line big code-box" },
    element,
    submitButton("Enter", "primary"),
  );
}
