-- A random number for each owner that a knight is given. It stays when that owner is erased, so a
-- restore can tell whose erasure to repeat without a trace of who they were.
ALTER TABLE knights ADD COLUMN tenure INTEGER;

UPDATE knights SET tenure = random() WHERE owner_id IS NOT NULL;

CREATE TRIGGER first_owner_has_a_tenure AFTER INSERT ON knights
WHEN new.owner_id IS NOT NULL
BEGIN
    UPDATE knights SET tenure = random() WHERE id = new.id;
END;

CREATE TRIGGER new_owner_has_a_new_tenure AFTER UPDATE OF owner_id ON knights
WHEN new.owner_id IS NOT NULL AND new.owner_id IS NOT old.owner_id
BEGIN
    UPDATE knights SET tenure = random() WHERE id = new.id;
END;
