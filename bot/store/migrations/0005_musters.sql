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

-- The daily number between two members also counts the melees that they shared.
CREATE INDEX counted_bouts_by_start ON bouts (guild_id, started_at, rivals)
WHERE rivals IS NOT NULL;
