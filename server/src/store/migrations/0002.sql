-- A casual seek's settings without their clock, by which seeks with different clocks find each
-- other: `offered_game` if another may be drawn to its clock, `flexible_game` if it takes any.
ALTER TABLE seeks ADD COLUMN offered_game TEXT;
ALTER TABLE seeks ADD COLUMN flexible_game TEXT;
CREATE INDEX seeks_that_offer_a_clock ON seeks (offered_game, id) WHERE offered_game IS NOT NULL;
CREATE INDEX seeks_for_any_clock ON seeks (flexible_game, id) WHERE flexible_game IS NOT NULL;

-- Set while a patient game is idle: when it is called off. Other idle rooms last a day.
ALTER TABLE rooms ADD COLUMN kept_until INTEGER;
-- 1 while the game ties its players to a clock.
ALTER TABLE rooms ADD COLUMN on_clock INTEGER NOT NULL DEFAULT 0;

-- The room of the game's rematch.
ALTER TABLE games ADD COLUMN rematch TEXT;
