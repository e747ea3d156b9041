-- Every version of a scripted game that has been served, so that its runs play for good. `drawing` is
-- the draw.js that was last served with it.
CREATE TABLE scripts (
  hash TEXT PRIMARY KEY,
  game TEXT NOT NULL,
  rules TEXT NOT NULL,
  drawing TEXT,
  served_at BIGINT NOT NULL
);

-- These are empty for a game in C++.
ALTER TABLE runs ADD COLUMN script TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN fault TEXT NOT NULL DEFAULT '';
ALTER TABLE tickets ADD COLUMN script TEXT NOT NULL DEFAULT '';
