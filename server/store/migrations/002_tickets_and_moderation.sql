ALTER TABLE players ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN banned INTEGER NOT NULL DEFAULT 0;
-- Argon2id, with its salt and costs, in libsodium's text form.
ALTER TABLE players ADD COLUMN password_hash TEXT;

-- Null unless the run was submitted.
ALTER TABLE runs ADD COLUMN paced INTEGER;
ALTER TABLE runs ADD COLUMN voided INTEGER NOT NULL DEFAULT 0;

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
