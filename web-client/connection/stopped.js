/**
 * The errors with which an organiser or a moderator stops a run, and what a spectator is told.
 * @type {Record<string, string | undefined>}
 */
export const STOPPED = {
  released: "Stopped: the organiser released this name.",
  removed: "Stopped: the organiser removed this player.",
  disqualified: "Stopped: this player was disqualified.",
  banned: "Stopped: this player was banned.",
};
