// The error codes that the server sends in place of `ended`, and how the pages word them.

/**
 * An organiser or a moderator stopped the run. A disqualified player gets no `card` from here,
 * because theirs quotes the organiser's reason.
 * @type {Record<string, {caption: string, card?: [title: string, text: string]} | undefined>}
 */
export const STOPS = {
  released: {
    caption: "Stopped: the organiser released this name.",
    card: ["Your name was released", "The organiser has freed it, so this run does not count."],
  },
  removed: {
    caption: "Stopped: the organiser removed this player.",
    card: ["You were removed", "The organiser has taken you out, so this run does not count."],
  },
  disqualified: { caption: "Stopped: this player was disqualified." },
  banned: {
    caption: "Stopped: this player was banned.",
    card: ["This account is banned", "A moderator has banned it, so it cannot play."],
  },
};

/** Those codes, and the ones that say that the run's tournament has moved on without it. */
export const STOP_CODES = [
  ...Object.keys(STOPS),
  ...["not_running", "round_over", "not_paired", "not_entered", "unknown_tournament"],
];
