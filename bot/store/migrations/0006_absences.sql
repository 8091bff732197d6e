-- The servers that the bot has been removed from. Their timers and letters wait for its return.
CREATE TABLE absences (
    guild_id INTEGER PRIMARY KEY,
    since_wall REAL NOT NULL,
    since_play REAL NOT NULL
) STRICT;
