-- Version 1 of the history database. docs/formats.md explains the columns.
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    category TEXT NOT NULL,
    started INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    outcome TEXT NOT NULL CHECK (outcome IN ('won', 'lost', 'abandoned')),
    ms INTEGER NOT NULL,
    bbbv INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    marks INTEGER NOT NULL,
    name TEXT NOT NULL,
    origin TEXT NOT NULL,
    daily TEXT
);
CREATE INDEX daily_games ON games (daily, started) WHERE daily IS NOT NULL;
CREATE INDEX ranked_games ON games (category, ms, ended) WHERE ranked;

-- Apart from the figures, so that listing games never reads a replay.
CREATE TABLE records (
    game TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    record BLOB NOT NULL
);
