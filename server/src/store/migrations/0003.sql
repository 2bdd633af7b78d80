-- 1 for a game that was rated by its terms and changed no rating. Of the older games only an
-- aborted one can be such, and only its log tells: it is NULL until a server has read that.
ALTER TABLE results ADD COLUMN uncounted INTEGER DEFAULT 0;
DROP INDEX casual_results;
UPDATE results SET uncounted = NULL WHERE rating IS NULL AND half_points IS NULL AND opponent_ai IS NULL;
CREATE INDEX results_without_rating ON results (player, rule, half_points, uncounted, game) WHERE rating IS NULL;
CREATE INDEX unclassified_results ON results (game) WHERE uncounted IS NULL;

-- Enough games settle a rating too.
DROP INDEX settled_ratings;
DROP INDEX provisional_ratings;
CREATE INDEX settled_ratings ON ratings (rule, bot, rating) WHERE deviation <= 110 OR games >= 30;
CREATE INDEX provisional_ratings ON ratings (rule, bot, rating) WHERE deviation > 110 AND games < 30;

-- 16 bits of a hash of the visitor's address, by which nodes know who may be at one screen.
ALTER TABLE visitors ADD COLUMN address_tag INTEGER;
CREATE INDEX visitors_by_address ON visitors (address_tag);
