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
