-- Apart from the knights, so that loading a knight does not load a picture.
CREATE TABLE portraits (
    knight_id INTEGER PRIMARY KEY REFERENCES knights ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    picture BLOB NOT NULL
) STRICT;

-- A row is replaced and never updated, so an id always means the numbers on one card.
CREATE TABLE sheet_requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    knight_id INTEGER NOT NULL UNIQUE REFERENCES knights ON DELETE CASCADE,
    sheets TEXT NOT NULL
) STRICT;

CREATE TRIGGER sheet_request_lapses AFTER UPDATE OF owner_id, retired ON knights
WHEN new.retired OR new.owner_id IS NOT old.owner_id
BEGIN
    DELETE FROM sheet_requests WHERE knight_id = new.id;
END;

-- A roster between its preview and Apply or Cancel.
CREATE TABLE roster_uploads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    gm_id INTEGER NOT NULL,
    file BLOB NOT NULL,
    previewed TEXT NOT NULL,  -- a digest of the changes that the GM was shown
    UNIQUE (guild_id, gm_id)
) STRICT;

-- The messages whose Grant fame button has been used.
CREATE TABLE fame_cards (
    knight_id INTEGER NOT NULL REFERENCES knights ON DELETE CASCADE,
    message_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    PRIMARY KEY (knight_id, message_id)
) STRICT, WITHOUT ROWID;
