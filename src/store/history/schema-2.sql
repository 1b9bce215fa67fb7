-- From version 1 of the history database to version 2.

-- Finds the games that a replay in another format could be.
CREATE INDEX games_by_time ON games (ms, bbbv);

-- Scores whose games are not here. A backup that was copied into place has a stale one.
DROP TABLE IF EXISTS high_scores;
CREATE TABLE high_scores (category, game, ms, date, name, marks);

-- Version 1 knew no poor guess, and took some needless ones for bad luck.
UPDATE games SET guesses = NULL, cause = NULL
WHERE cause IS NOT NULL AND id IN (SELECT game FROM records);
