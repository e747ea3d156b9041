-- SQLite's migration of the same number explains the columns.

ALTER TABLE players ADD search_key TEXT COLLATE "C", ADD look TEXT COLLATE "C",
  ADD lower_look TEXT COLLATE "C", ADD deleted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_by_search_key ON players (search_key);
CREATE INDEX players_by_look ON players (look);
CREATE INDEX players_by_lower_look ON players (lower_look);

ALTER TABLE entrants ADD search_key TEXT COLLATE "C", ADD look TEXT COLLATE "C",
  ADD lower_look TEXT COLLATE "C";
CREATE INDEX entrants_by_search_key ON entrants (search_key, tournament_id);
CREATE INDEX entrants_by_look ON entrants (look, tournament_id);
CREATE INDEX entrants_by_lower_look ON entrants (lower_look, tournament_id);
CREATE INDEX entrants_by_id ON entrants (id);

ALTER TABLE attempts ADD banned_with TEXT COLLATE "C";
UPDATE attempts SET banned_with = player_id FROM runs JOIN players ON players.id = player_id
  WHERE runs.id = attempts.run_id AND banned = 1;
CREATE INDEX attempts_by_ban ON attempts (banned_with) WHERE banned_with IS NOT NULL;

CREATE TABLE orders (
  tournament_id TEXT COLLATE "C" REFERENCES tournaments ON DELETE CASCADE,
  hash TEXT COLLATE "C",
  PRIMARY KEY (tournament_id, hash)
);

CREATE TABLE uptime (id INTEGER PRIMARY KEY, seen_at BIGINT NOT NULL, due_at BIGINT NOT NULL);

ALTER TABLE nodes ADD offer TEXT NOT NULL DEFAULT '';
