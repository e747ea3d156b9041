-- What the editions of a repeating tournament share. One that does not repeat has its own. A row
-- is never deleted, so that an old link cannot lead to somebody else's event.
CREATE TABLE series (
  id TEXT NOT NULL PRIMARY KEY,
  code TEXT NOT NULL UNIQUE,
  -- SHA-256 of the organiser's recovery key, in hex.
  recovery_hash TEXT NOT NULL
) STRICT;

CREATE TABLE organisers (
  series_id TEXT NOT NULL REFERENCES series,
  player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
  PRIMARY KEY (series_id, player_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX organisers_by_player ON organisers (player_id);

-- protocol/tournament.hpp explains the columns. Standings and pairings are not stored.
CREATE TABLE tournaments (
  id TEXT NOT NULL PRIMARY KEY,
  series_id TEXT NOT NULL REFERENCES series,
  edition INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  secret TEXT NOT NULL,
  seeds TEXT NOT NULL,
  visibility TEXT NOT NULL,
  names TEXT NOT NULL,
  cap INTEGER NOT NULL,
  bots INTEGER NOT NULL,
  version INTEGER NOT NULL DEFAULT 0,
  name TEXT NOT NULL DEFAULT '',
  locked INTEGER NOT NULL DEFAULT 0,
  size INTEGER NOT NULL DEFAULT 0,
  state TEXT NOT NULL DEFAULT 'waiting',
  starts_at INTEGER,
  ends_at INTEGER,
  duration_ms INTEGER,
  deadline_at INTEGER,
  closed_at INTEGER,
  rounds INTEGER NOT NULL DEFAULT 0,
  rounds_played INTEGER NOT NULL DEFAULT 0,
  -- Null if it does not repeat, and then the next four mean nothing.
  every TEXT,
  zone TEXT,
  local_start INTEGER,
  length_ms INTEGER,
  rotates INTEGER,
  renews_at INTEGER,
  due_at INTEGER,
  -- JSON, as in an export.
  terms TEXT NOT NULL,
  UNIQUE (series_id, edition)
) STRICT;

CREATE INDEX tournaments_by_due ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tournaments_by_age ON tournaments (created_at, id);

CREATE TABLE entrants (
  tournament_id TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
  number INTEGER NOT NULL,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL,
  player_id TEXT REFERENCES players ON DELETE SET NULL,
  -- Not hashed, since the organiser reads it out to a player who has lost it.
  rejoin_code TEXT NOT NULL,
  on_roster INTEGER NOT NULL,
  claimed INTEGER NOT NULL,
  bot INTEGER NOT NULL,
  status TEXT NOT NULL,
  reason TEXT NOT NULL,
  out_in_round INTEGER,
  -- A JSON list, with a number for each game.
  granted TEXT NOT NULL,
  -- The tournament's version when this row, or one of its attempts or setups, last changed.
  changed INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (tournament_id, number),
  UNIQUE (tournament_id, id),
  UNIQUE (tournament_id, name_key),
  UNIQUE (tournament_id, rejoin_code),
  UNIQUE (player_id, tournament_id)
) STRICT;

CREATE INDEX entrants_by_change ON entrants (tournament_id, changed);

CREATE TABLE attempts (
  -- The id of the live run, or of the ticket, that it was charged for.
  claim TEXT NOT NULL PRIMARY KEY,
  tournament_id TEXT NOT NULL,
  entrant INTEGER NOT NULL,
  game INTEGER NOT NULL,
  number INTEGER NOT NULL,
  started_at INTEGER NOT NULL,
  -- Whether its run may go onto the game's public board too.
  boarded INTEGER NOT NULL,
  open INTEGER NOT NULL DEFAULT 1,
  -- Null if it is open, or left no run.
  run_id TEXT UNIQUE REFERENCES runs ON DELETE SET NULL,
  -- The organiser's reason, or null if they have not voided it.
  voided_for TEXT,
  UNIQUE (tournament_id, entrant, game, number),
  FOREIGN KEY (tournament_id, entrant) REFERENCES entrants ON DELETE CASCADE
) STRICT;

CREATE INDEX open_attempts ON attempts (tournament_id) WHERE open = 1;

CREATE TABLE setups (
  tournament_id TEXT NOT NULL,
  entrant INTEGER NOT NULL,
  round INTEGER NOT NULL,
  handed_in_at INTEGER NOT NULL,
  -- JSON that only the game reads.
  side TEXT NOT NULL,
  PRIMARY KEY (tournament_id, entrant, round),
  FOREIGN KEY (tournament_id, entrant) REFERENCES entrants ON DELETE CASCADE
) STRICT;
