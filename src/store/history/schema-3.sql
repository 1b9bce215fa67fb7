-- From version 2 of the history database to version 3.

-- What each game's review says of its patterns, or NULL. It can be made again, so no backup has it.
CREATE TABLE studies (
    game TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    started INTEGER NOT NULL,
    study TEXT
);
CREATE INDEX latest_studies ON studies (started) WHERE study IS NOT NULL;

-- Every answer to a drill. `rush` is when its rush began.
CREATE TABLE drills (
    answered INTEGER NOT NULL,
    grid TEXT NOT NULL,
    topic TEXT NOT NULL,
    solved INTEGER NOT NULL,
    ms INTEGER NOT NULL,
    own INTEGER NOT NULL,
    rush INTEGER
);
CREATE UNIQUE INDEX each_answer_once ON drills (answered, topic);
