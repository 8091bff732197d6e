-- A bout keeps no trace of who used to play one of its knights, or of what they chose.
CREATE TRIGGER former_player_is_forgotten AFTER UPDATE OF owner_id, handler_id ON knights
WHEN old.player_id IS NOT NULL AND old.player_id IS NOT new.player_id
BEGIN
    UPDATE bouts SET state = json_set(state, hand, json_object(
        'player_id', NULL,
        'has_picked', json_extract(state, hand || '.has_picked'),
        'may_spend', json_extract(state, hand || '.may_spend')
    ))
    FROM (SELECT bout_id, '$.hands[' || seat || ']' AS hand FROM seats WHERE knight_id = new.id)
    WHERE id = bout_id;
END;
