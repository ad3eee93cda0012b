-- A stored pick, with what it earns.
-- @include scoreline_predictions/scoring/earnings.lua

-- Returns {the goals of its scoreline (two), made at, units, late, void, joker, joker free, passed
-- the lock, void change, units as it stands, entered for a member}. Units is false until a result,
-- and units as it stands without a live score.
-- A pick that was changed after kickoff is given as it was, with the change's goals as void change.
local function describe_pick(rules, fixture, stored, joker)
  local standing, may_double = standing_pick(stored, void_from(fixture))
  local pick, void, void_change = standing or stored, not standing, false
  if pick ~= stored then
    joker, void_change = joker and may_double, {goals_of(scoreline_of(stored))}
  end
  local scoreline, made = scoreline_of(pick), made_at(pick)
  local passed_lock = origin_of(pick) == PASSED_LOCK
  local late = passed_lock or made >= (begun_by(fixture) or math.huge)
  local first, second = goals_of(scoreline)
  local played = as_it_stands(fixture) or fixture
  local award = is_scored(rules, played) and (void and 0 or award_for(rules, played, scoreline))
  local units = award and split_award(joker and doubled(award) or award)
  local free = joker and frees_joker(fixture)
  local earned, live = played == fixture and units, played ~= fixture and units
  return {
    first, second, made, earned, late, void, joker, free, passed_lock, void_change, live,
    origin_of(pick) == FOR_MEMBER,
  }
end
