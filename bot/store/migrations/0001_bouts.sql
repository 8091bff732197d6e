-- Times are seconds since 1970, on one of three clocks:
--   wall      real time
--   play      real time less all the time that the bot was down; every deadline is on this one
--   calendar  a server's own days, by which wounds heal and fame fades

CREATE TABLE host (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    alive_at REAL NOT NULL,  -- wall
    downtime REAL NOT NULL
) STRICT;

CREATE TABLE guilds (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL,
    season INTEGER NOT NULL,
    calendar TEXT NOT NULL,
    last_gm_id INTEGER
) STRICT;

-- Only people who have used the bot have a row, and only they are sent DMs.
CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    dm_channel_id INTEGER,
    dms_closed INTEGER NOT NULL DEFAULT 0,
    wants_dms INTEGER NOT NULL DEFAULT 1,
    wants_reminders INTEGER NOT NULL DEFAULT 1
) STRICT;

CREATE TABLE knights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    owner_id INTEGER,    -- NULL for an NPC
    handler_id INTEGER,  -- the GM who picks for an NPC
    player_id INTEGER GENERATED ALWAYS AS (coalesce(owner_id, handler_id)),
    practice INTEGER NOT NULL,
    retired INTEGER NOT NULL,
    fame_until REAL,     -- calendar
    profile TEXT NOT NULL,
    sharpened INTEGER NOT NULL DEFAULT 0,  -- the GM's secret
    UNIQUE (guild_id, name_key)
) STRICT;
CREATE INDEX knights_by_owner ON knights (guild_id, owner_id);
CREATE INDEX knights_by_player ON knights (player_id) WHERE player_id IS NOT NULL;

-- A name from each of its words onward, so that "mau" finds Dame Maud through an index.
CREATE TABLE name_tails (
    guild_id INTEGER NOT NULL,
    tail TEXT NOT NULL,
    knight_id INTEGER NOT NULL REFERENCES knights ON DELETE CASCADE,
    PRIMARY KEY (guild_id, tail, knight_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX name_tails_by_knight ON name_tails (knight_id);

CREATE TABLE members (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    knight_id INTEGER,  -- the one that they ride now
    away_until REAL,    -- wall
    PRIMARY KEY (guild_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    challenger_id INTEGER NOT NULL,
    opponent_id INTEGER,
    lapses_at REAL NOT NULL,  -- play
    offer TEXT NOT NULL
) STRICT;
CREATE INDEX challenges_by_challenger ON challenges (guild_id, challenger_id);
CREATE INDEX challenges_by_opponent ON challenges (guild_id, opponent_id);
CREATE INDEX challenges_by_lapse ON challenges (guild_id, lapses_at);

CREATE TABLE bouts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    live INTEGER NOT NULL,
    started_at REAL NOT NULL,  -- wall
    state TEXT NOT NULL
) STRICT;
CREATE INDEX bouts_by_guild ON bouts (guild_id, live);

CREATE TABLE seats (
    bout_id INTEGER NOT NULL REFERENCES bouts ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    knight_id INTEGER NOT NULL REFERENCES knights,
    live INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (bout_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_knight ON seats (knight_id, live, bout_id);

CREATE TRIGGER seats_follow_their_bout AFTER UPDATE OF live ON bouts WHEN old.live != new.live
BEGIN
    UPDATE seats SET live = new.live WHERE bout_id = new.id;
END;

-- A record holds no names, so that a name can be erased and the pass stay whole.
CREATE TABLE passes (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    bout_id INTEGER NOT NULL REFERENCES bouts ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seed INTEGER NOT NULL,  -- which of the bout's seeds rolled it
    undone INTEGER NOT NULL DEFAULT 0,
    record TEXT NOT NULL,
    UNIQUE (bout_id, number, seed)
) STRICT;

-- A knight's condition is their sheet with these steps replayed on it, so removing a bout's
-- steps puts back exactly what that bout did.
CREATE TABLE condition_steps (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    knight_id INTEGER NOT NULL REFERENCES knights ON DELETE CASCADE,
    ruleset TEXT NOT NULL,
    carry INTEGER NOT NULL,  -- 0 for the campaign, or the tourney that the step lasts through
    at REAL NOT NULL,        -- calendar
    kind TEXT NOT NULL,
    bout_id INTEGER,
    pass_number INTEGER,
    change TEXT NOT NULL
) STRICT;
CREATE INDEX condition_steps_by_knight ON condition_steps (knight_id, ruleset, carry);
CREATE INDEX condition_steps_by_bout ON condition_steps (bout_id) WHERE bout_id IS NOT NULL;

CREATE TABLE gm_log (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    at REAL NOT NULL,  -- wall
    gm_id INTEGER,
    act TEXT NOT NULL,  -- "{knight}" stands for the name, which may be changed or erased
    reason TEXT,
    knight_id INTEGER,
    bout_id INTEGER,
    secret INTEGER NOT NULL
) STRICT;
CREATE INDEX gm_log_by_guild ON gm_log (guild_id, secret);

CREATE TABLE timers (
    kind TEXT NOT NULL,
    subject_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    due_at REAL NOT NULL,  -- play
    background INTEGER NOT NULL,  -- nobody is waiting to read the result
    PRIMARY KEY (kind, subject_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX timers_by_due ON timers (background, due_at);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    lane TEXT NOT NULL,  -- letters in one lane are sent in order
    bout_id INTEGER,     -- to wherever this bout runs when the letter is sent,
    channel_id INTEGER,  -- or to this channel,
    user_id INTEGER,     -- or by DM
    kind TEXT NOT NULL,
    notice TEXT NOT NULL,
    written_at REAL NOT NULL,  -- wall
    parked INTEGER NOT NULL DEFAULT 0  -- refused, and kept until there is reason to try again
) STRICT;
CREATE INDEX outbox_by_lane ON outbox (lane);
