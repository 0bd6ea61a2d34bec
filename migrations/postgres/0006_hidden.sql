-- 1 if the game has come off the 'hidden' shelf because something waits there. It goes back afterwards.
ALTER TABLE seats ADD COLUMN was_hidden BIGINT NOT NULL DEFAULT 0;
