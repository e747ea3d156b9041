-- Times are milliseconds: since 1970 in UTC where the name ends in _at, else of game time.

CREATE TABLE players (
  id TEXT NOT NULL PRIMARY KEY,
  name TEXT NOT NULL,
  -- The name after NFKC and case folding.
  name_key TEXT NOT NULL UNIQUE,
  created_at INTEGER NOT NULL,
  bot INTEGER NOT NULL DEFAULT 0,
  banned INTEGER NOT NULL DEFAULT 0,
  -- Argon2id, with its salt and costs, in libsodium's text form.
  password_hash TEXT
) STRICT;

CREATE INDEX bot_players ON players (id, bot) WHERE bot = 1;
CREATE INDEX banned_players ON players (id, banned) WHERE banned = 1;

CREATE TABLE tokens (
  -- SHA-256, in hex. The token itself is never stored.
  hash TEXT NOT NULL PRIMARY KEY,
  player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
  created_at INTEGER NOT NULL
) STRICT;

CREATE INDEX tokens_by_player ON tokens (player_id);

CREATE TABLE runs (
  id TEXT NOT NULL PRIMARY KEY,
  player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
  game TEXT NOT NULL,
  rules INTEGER NOT NULL,
  preset TEXT NOT NULL,
  kind TEXT NOT NULL,
  -- Null if the run does not rank.
  board TEXT,
  config TEXT NOT NULL,
  seed TEXT NOT NULL,
  end_ms INTEGER NOT NULL,
  reason TEXT NOT NULL,
  finished_at INTEGER NOT NULL,
  -- Null unless the run was submitted.
  paced INTEGER,
  voided INTEGER NOT NULL DEFAULT 0,
  pauses INTEGER NOT NULL DEFAULT 0,
  own_score INTEGER NOT NULL DEFAULT 0,
  own_tiebreak TEXT NOT NULL DEFAULT '[]'
) STRICT;

CREATE INDEX runs_by_player ON runs (player_id, finished_at);
CREATE INDEX unranked_runs_by_age ON runs (finished_at) WHERE board IS NULL;
CREATE INDEX ranked_runs
  ON runs (board, own_score DESC, finished_at, id, own_tiebreak, player_id, voided)
  WHERE board IS NOT NULL;

-- The outcome. The run's player sat at seat 0.
CREATE TABLE run_seats (
  run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  score INTEGER NOT NULL,
  -- A JSON list of integers.
  tiebreak TEXT NOT NULL,
  ranked INTEGER NOT NULL,
  PRIMARY KEY (run_id, seat)
) STRICT, WITHOUT ROWID;

-- Apart from runs, so that reading those never pages through replays.
CREATE TABLE replays (
  run_id TEXT NOT NULL PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  body TEXT NOT NULL
) STRICT;

CREATE TABLE tickets (
  id TEXT NOT NULL PRIMARY KEY,
  player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
  game TEXT NOT NULL,
  rules INTEGER NOT NULL,
  preset TEXT NOT NULL,
  config TEXT NOT NULL,
  seed TEXT NOT NULL,
  pace_required INTEGER NOT NULL,
  issued_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL,
  -- Null until the ticket is used.
  run_id TEXT REFERENCES runs ON DELETE CASCADE
) STRICT;

CREATE INDEX tickets_by_player ON tickets (player_id, issued_at);
CREATE INDEX tickets_by_run ON tickets (run_id, expires_at);

CREATE TABLE moderation_log (
  id INTEGER NOT NULL PRIMARY KEY,
  done_at INTEGER NOT NULL,
  moderator TEXT NOT NULL,
  address TEXT NOT NULL,
  action TEXT NOT NULL,
  reason TEXT NOT NULL,
  -- These four become null when the player deletes their account.
  player_id TEXT REFERENCES players ON DELETE SET NULL,
  run_id TEXT REFERENCES runs ON DELETE SET NULL,
  old_name TEXT,
  new_name TEXT
) STRICT;

CREATE INDEX moderation_log_by_player ON moderation_log (player_id);
CREATE INDEX moderation_log_by_run ON moderation_log (run_id);

-- What finished runs leave for other players to face. A player has one in each slot: the newest.
CREATE TABLE rivals (
  board TEXT NOT NULL,
  slot INTEGER NOT NULL,
  player_id TEXT NOT NULL,
  run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
  recorded_at INTEGER NOT NULL,
  -- JSON that only the board's game reads.
  body TEXT NOT NULL,
  PRIMARY KEY (board, slot, player_id)
) STRICT;

CREATE INDEX rivals_by_age ON rivals (board, slot, recorded_at, run_id);
CREATE INDEX rivals_by_run ON rivals (run_id);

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
  -- Whether one entrant's run could give another's away, so that runs are hidden until the end.
  seals_runs INTEGER NOT NULL DEFAULT 0,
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

-- Each player's best solution of a level, ranked or not. It outlasts the run.
CREATE TABLE solved_levels (
  player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
  game TEXT NOT NULL,
  preset TEXT NOT NULL,
  -- Of the config, since a score says nothing of a level that has changed.
  fingerprint TEXT NOT NULL,
  score INTEGER NOT NULL,
  PRIMARY KEY (player_id, game, preset, fingerprint)
) STRICT;

-- The runs under way. A run leaves here in the transaction that stores it.
CREATE TABLE journal (
  id TEXT NOT NULL PRIMARY KEY,
  player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
  -- The player's, in the tournament if there is one.
  name TEXT NOT NULL,
  preset TEXT NOT NULL,
  kind TEXT NOT NULL,
  -- Its replay, as it was before the first input.
  opening TEXT NOT NULL,
  -- SHA-256, in hex. The resume token itself is never stored.
  resume_hash TEXT NOT NULL,
  tournament_id TEXT REFERENCES tournaments ON DELETE CASCADE,
  attempt INTEGER NOT NULL,
  round INTEGER NOT NULL,
  sealed INTEGER NOT NULL,
  listed INTEGER NOT NULL,
  boarded INTEGER NOT NULL,
  game TEXT NOT NULL DEFAULT '',
  -- What is asked of the run's node: to hand it to this other one, or to end it.
  heir TEXT,
  stopping INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX journal_by_player ON journal (player_id);
CREATE INDEX journal_by_tournament ON journal (tournament_id);

-- The part of a run under way that changes as it is played.
CREATE TABLE journal_clocks (
  run_id TEXT NOT NULL PRIMARY KEY REFERENCES journal ON DELETE CASCADE,
  time_ms INTEGER NOT NULL DEFAULT 0,
  last_seq INTEGER NOT NULL DEFAULT 0,
  begun INTEGER NOT NULL DEFAULT 0,
  -- 0 if it is not paused, 1 at the player's wish, 2 while they are away and 3 for the server.
  paused INTEGER NOT NULL DEFAULT 0,
  -- A JSON list of game times.
  pauses TEXT NOT NULL DEFAULT '[]',
  latest_inputs TEXT NOT NULL DEFAULT '[]',
  -- The run's owner. Any node may take the run if this names none in `nodes`.
  node TEXT,
  tenure INTEGER NOT NULL DEFAULT 0,
  -- Null unless it has begun and has its player.
  playing_since INTEGER,
  -- Null unless it is being handed over. server/room/report.hpp explains them.
  handed_at INTEGER,
  idle_ms INTEGER,
  starts_in_ms INTEGER
) STRICT, WITHOUT ROWID;

CREATE TABLE journal_inputs (
  run_id TEXT NOT NULL REFERENCES journal ON DELETE CASCADE,
  -- How many inputs of the run came before these.
  place INTEGER NOT NULL,
  -- A JSON list, as in a replay.
  inputs TEXT NOT NULL,
  PRIMARY KEY (run_id, place)
) STRICT, WITHOUT ROWID;

-- The server processes that use this database. Each raises its count with every heartbeat.
CREATE TABLE nodes (id TEXT NOT NULL PRIMARY KEY, beats INTEGER NOT NULL) STRICT;

-- One row, which the readiness check overwrites to see that the disk takes a write.
CREATE TABLE probe (id INTEGER NOT NULL PRIMARY KEY, filler BLOB NOT NULL) STRICT;
