-- A melee that is still gathering its fighters.
CREATE TABLE musters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    opener_id INTEGER NOT NULL,
    lapses_at REAL NOT NULL,  -- play
    call TEXT NOT NULL
) STRICT;
CREATE INDEX musters_by_guild ON musters (guild_id, lapses_at);

CREATE TABLE muster_places (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    muster_id INTEGER NOT NULL REFERENCES musters ON DELETE CASCADE,
    knight_id INTEGER NOT NULL REFERENCES knights ON DELETE CASCADE,
    user_id INTEGER NOT NULL,  -- who joined, or who brought the NPC
    npc INTEGER NOT NULL,
    side INTEGER,              -- NULL when each is for themselves
    UNIQUE (muster_id, knight_id)
) STRICT;
CREATE INDEX muster_places_by_knight ON muster_places (knight_id);

-- Each member of a counted challenge or melee, for the daily number between two members.
CREATE TABLE meetings (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    started_at REAL NOT NULL,  -- wall
    bout_id INTEGER NOT NULL REFERENCES bouts ON DELETE CASCADE,
    PRIMARY KEY (guild_id, user_id, started_at, bout_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX meetings_by_bout ON meetings (bout_id);
