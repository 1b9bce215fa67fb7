-- Version 1 of the history database. docs/formats.md explains the columns.
PRAGMA application_id = 0x466c6167; -- "Flag"

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    category TEXT NOT NULL,
    started INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    outcome TEXT NOT NULL CHECK (outcome IN ('won', 'lost', 'abandoned')),
    ms INTEGER NOT NULL,
    bbbv INTEGER NOT NULL,
    bbbv_solved INTEGER NOT NULL,
    openings INTEGER NOT NULL,
    left_clicks INTEGER NOT NULL,
    right_clicks INTEGER NOT NULL,
    double_clicks INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    marks INTEGER NOT NULL,
    name TEXT NOT NULL,
    origin TEXT NOT NULL,
    daily TEXT,
    guesses INTEGER,
    cause TEXT
);
CREATE INDEX daily_games ON games (daily, started) WHERE daily IS NOT NULL;
CREATE INDEX ranked_games ON games (category, ms, ended) WHERE ranked;
CREATE INDEX unreviewed_games ON games (bbbv_solved) WHERE guesses IS NULL;

-- Apart from the figures, so that listing games never reads a replay.
CREATE TABLE records (
    game TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    record BLOB NOT NULL
);

CREATE TABLE other_scores (
    program TEXT NOT NULL,
    category TEXT NOT NULL,
    seconds INTEGER NOT NULL,
    date INTEGER,
    name TEXT NOT NULL,
    twin INTEGER NOT NULL
);
-- A dated score is the same with or without a name: GNOME Mines' old file had none.
CREATE UNIQUE INDEX each_other_score_once
    ON other_scores (program, category, seconds, coalesce(date, name), twin);
