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
  boarded INTEGER NOT NULL
) STRICT;

CREATE INDEX journal_by_player ON journal (player_id);
CREATE INDEX journal_by_tournament ON journal (tournament_id);

-- Apart from the journal, since it is rewritten several times a second.
CREATE TABLE journal_clocks (
  run_id TEXT NOT NULL PRIMARY KEY REFERENCES journal ON DELETE CASCADE,
  time_ms INTEGER NOT NULL DEFAULT 0,
  last_seq INTEGER NOT NULL DEFAULT 0,
  begun INTEGER NOT NULL DEFAULT 0,
  -- Whether the player asked for the pause that it is in.
  paused INTEGER NOT NULL DEFAULT 0,
  -- A JSON list of game times.
  pauses TEXT NOT NULL DEFAULT '[]'
) STRICT, WITHOUT ROWID;

CREATE TABLE journal_inputs (
  run_id TEXT NOT NULL REFERENCES journal ON DELETE CASCADE,
  -- How many inputs of the run came before these.
  place INTEGER NOT NULL,
  -- A JSON list, as in a replay.
  inputs TEXT NOT NULL,
  PRIMARY KEY (run_id, place)
) STRICT, WITHOUT ROWID;

ALTER TABLE runs ADD COLUMN pauses INTEGER NOT NULL DEFAULT 0;
CREATE INDEX unranked_runs_by_age ON runs (finished_at) WHERE board IS NULL;

-- One row, which the readiness check overwrites to see that the disk takes a write.
CREATE TABLE probe (id INTEGER NOT NULL PRIMARY KEY, filler BLOB NOT NULL) STRICT;
