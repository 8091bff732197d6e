-- Entries are only ever added; a correction is another entry. Triggers keep the totals.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    knight_id INTEGER NOT NULL REFERENCES knights,
    bout_id INTEGER,  -- NULL for a GM's award
    in_tourney INTEGER NOT NULL,
    points INTEGER NOT NULL,
    won INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    unhorsings INTEGER NOT NULL,
    crests INTEGER NOT NULL
) STRICT;
CREATE INDEX ledger_by_bout ON ledger (bout_id);
CREATE INDEX ledger_by_knight ON ledger (knight_id);

CREATE TABLE totals (
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    tourneys_only INTEGER NOT NULL,
    knight_id INTEGER NOT NULL,
    points INTEGER NOT NULL,
    won INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    unhorsings INTEGER NOT NULL,
    crests INTEGER NOT NULL,
    PRIMARY KEY (knight_id, season, tourneys_only)
) STRICT, WITHOUT ROWID;
-- It holds whole rows, so that a page is read from one place.
CREATE INDEX totals_ranked ON totals (
    guild_id, season, tourneys_only, points DESC, knight_id, won, drawn, lost, unhorsings, crests
);

-- How many knights have each score. A rank, or the start of a page, is then a sum over the
-- distinct scores and not a count of every knight above.
CREATE TABLE score_counts (
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    tourneys_only INTEGER NOT NULL,
    points INTEGER NOT NULL,
    knights INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, tourneys_only, points)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER ledger_keeps_totals AFTER INSERT ON ledger
BEGIN
    INSERT INTO totals
    SELECT new.guild_id, new.season, board, new.knight_id,
           new.points, new.won, new.drawn, new.lost, new.unhorsings, new.crests
    FROM (SELECT 0 AS board UNION ALL SELECT 1) WHERE board <= new.in_tourney
    ON CONFLICT DO UPDATE SET
        points = points + excluded.points,
        won = won + excluded.won,
        drawn = drawn + excluded.drawn,
        lost = lost + excluded.lost,
        unhorsings = unhorsings + excluded.unhorsings,
        crests = crests + excluded.crests;
    DELETE FROM totals
    WHERE knight_id = new.knight_id AND season = new.season AND points = 0 AND won + drawn + lost = 0;
END;

CREATE TRIGGER new_total_is_counted AFTER INSERT ON totals
BEGIN
    INSERT INTO score_counts VALUES (new.guild_id, new.season, new.tourneys_only, new.points, 1)
    ON CONFLICT DO UPDATE SET knights = knights + 1;
END;

CREATE TRIGGER changed_total_is_recounted AFTER UPDATE OF points ON totals
BEGIN
    INSERT INTO score_counts VALUES
        (new.guild_id, new.season, new.tourneys_only, new.points, 1),
        (old.guild_id, old.season, old.tourneys_only, old.points, -1)
    ON CONFLICT DO UPDATE SET knights = knights + excluded.knights;
END;

CREATE TRIGGER removed_total_is_uncounted AFTER DELETE ON totals
BEGIN
    UPDATE score_counts SET knights = knights - 1
    WHERE (guild_id, season, tourneys_only, points)
        = (old.guild_id, old.season, old.tourneys_only, old.points);
END;

CREATE TRIGGER empty_score_is_dropped AFTER UPDATE ON score_counts WHEN new.knights = 0
BEGIN
    DELETE FROM score_counts
    WHERE (guild_id, season, tourneys_only, points)
        = (new.guild_id, new.season, new.tourneys_only, new.points);
END;
