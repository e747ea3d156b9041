-- The inputs that follow a run's last piece, as a JSON list. They ride with its clock until there
-- are enough for a piece, so that a batch of reports touches few pages.
ALTER TABLE journal_clocks ADD COLUMN latest_inputs TEXT NOT NULL DEFAULT '[]';

-- Copies of seat 0's. With them a start reads the boards from one index, nearly in order.
ALTER TABLE runs ADD COLUMN own_score INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN own_tiebreak TEXT NOT NULL DEFAULT '[]';
UPDATE runs SET own_score = score, own_tiebreak = tiebreak
  FROM run_seats WHERE run_id = runs.id AND seat = 0;

CREATE INDEX ranked_runs
  ON runs (board, own_score DESC, finished_at, id, own_tiebreak, player_id, voided)
  WHERE board IS NOT NULL;
CREATE INDEX bot_players ON players (id, bot) WHERE bot = 1;
CREATE INDEX banned_players ON players (id, banned) WHERE banned = 1;
