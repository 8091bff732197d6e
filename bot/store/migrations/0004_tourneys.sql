CREATE TABLE tourneys (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    phase TEXT NOT NULL,
    charter TEXT NOT NULL,
    steering TEXT NOT NULL,
    champion_id INTEGER REFERENCES knights,
    card_id INTEGER,  -- its one card, in its channel
    held TEXT,        -- the held round that the GM was last told of
    stirs INTEGER NOT NULL DEFAULT 0  -- how often it has been woken, so that no waking is missed
) STRICT;
CREATE INDEX tourneys_by_guild ON tourneys (guild_id, phase);
CREATE INDEX tourneys_by_champion ON tourneys (champion_id) WHERE champion_id IS NOT NULL;

CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,  -- the order of entry
    guild_id INTEGER NOT NULL,
    tourney_id INTEGER NOT NULL REFERENCES tourneys ON DELETE CASCADE,
    knight_id INTEGER NOT NULL REFERENCES knights,
    lot REAL NOT NULL,
    seed INTEGER,  -- before the start, only where the GM has set it
    withdrawn INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tourney_id, knight_id)
) STRICT;
CREATE INDEX entrants_by_knight ON entrants (knight_id);

-- A row for each match, so that the end of a bout writes one row however large the tourney is.
CREATE TABLE fixtures (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    tourney_id INTEGER NOT NULL REFERENCES tourneys ON DELETE CASCADE,
    key TEXT NOT NULL,
    bout_id INTEGER UNIQUE REFERENCES bouts,
    state TEXT NOT NULL,
    UNIQUE (tourney_id, key)
) STRICT;

-- What a tourney's channel refused, kept until the GM moves the tourney.
CREATE TABLE unposted (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    tourney_id INTEGER NOT NULL REFERENCES tourneys ON DELETE CASCADE,
    kind TEXT NOT NULL,
    notice TEXT NOT NULL,
    UNIQUE (tourney_id, kind, notice)
) STRICT;
