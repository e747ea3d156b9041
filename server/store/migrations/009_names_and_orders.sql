-- Keys that the server works out from each name, at its start where they are null. The first finds
-- a name however it is typed, and the other two tell that one looks like another.
ALTER TABLE players ADD COLUMN search_key TEXT;
ALTER TABLE players ADD COLUMN look TEXT;
ALTER TABLE players ADD COLUMN lower_look TEXT;
CREATE INDEX players_by_search_key ON players (search_key);
CREATE INDEX players_by_look ON players (look);
CREATE INDEX players_by_lower_look ON players (lower_look);

ALTER TABLE entrants ADD COLUMN search_key TEXT;
ALTER TABLE entrants ADD COLUMN look TEXT;
ALTER TABLE entrants ADD COLUMN lower_look TEXT;
CREATE INDEX entrants_by_search_key ON entrants (search_key, tournament_id);
CREATE INDEX entrants_by_look ON entrants (look, tournament_id);
CREATE INDEX entrants_by_lower_look ON entrants (lower_look, tournament_id);

-- An entrant with no roster has the id of the account that made it.
CREATE INDEX entrants_by_id ON entrants (id);

-- The account whose ban keeps this attempt from counting. On a shared device, that need not be
-- every attempt that the account has played.
ALTER TABLE attempts ADD COLUMN banned_with TEXT;
UPDATE attempts SET banned_with = (
  SELECT player_id FROM runs JOIN players ON players.id = player_id
  WHERE runs.id = attempts.run_id AND banned = 1);
CREATE INDEX attempts_by_ban ON attempts (banned_with) WHERE banned_with IS NOT NULL;

-- Such a row is no account. It owns the runs that tournaments keep of one that was deleted.
ALTER TABLE players ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;

-- The organisers' requests that came with an Idempotency-Key, and were carried out.
CREATE TABLE orders (
  tournament_id TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
  hash TEXT NOT NULL,
  PRIMARY KEY (tournament_id, hash)
) STRICT;

-- One row at most: when a server last ran, and by when it meant to say so again.
CREATE TABLE uptime (id INTEGER PRIMARY KEY, seen_at INTEGER NOT NULL, due_at INTEGER NOT NULL) STRICT;

-- A hash of the games and presets that the node offers.
ALTER TABLE nodes ADD COLUMN offer TEXT NOT NULL DEFAULT '';

-- `journal.stopping` is now 0, or the StopCause of server/store/ownership.hpp.
