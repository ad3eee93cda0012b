-- The scoring rules: what picks earn. Nothing here writes, or knows of the boards.
-- @include scoreline_shared/lua/hashes.lua
-- @include scoreline_predictions/pools/kickoff.lua
-- @include scoreline_predictions/pools/stored_pick.lua
-- @include scoreline_predictions/scoring/awards.lua
-- @constant scoreline_predictions.pools.models.GUESTS_ID
-- @constant scoreline_predictions.scoring.points.UNITS_IN_POINT

local function is_scored(rules, fixture)
  return fixture.status == 'finished' and (fixture.round or math.huge) >= rules.first_round
end

-- A fixture as if its live score were the result. Nil if it has none.
local function as_it_stands(fixture)
  if not fixture.live then return nil end
  local live = fixture.live
  return setmetatable({
    status = 'finished', home_score = live.home_score, away_score = live.away_score,
    extra_time = live.extra_time,
  }, {__index = fixture})
end

-- A member's own pick earns nothing if it proves to have been made after kickoff. The time is
-- given in the form of a pick, so the usual one costs a comparison and is not taken apart.
local function void_from(fixture)
  return time_digits(not is_called_off(fixture) and begun_by(fixture) or math.huge)
end

local function is_void(pick, from)
  return pick >= from and is_made_as_own(pick)
end

-- The pick that counts, or nil, and whether a joker that is on it now doubles it.
local function standing_pick(pick, from)
  if is_void(pick, from) then return as_it_was_before(pick, from) end
  return pick, true
end

-- The goals after 'full_time' or after any 'extra_time', in the order of a scoreline.
local function result_as_stored(fixture, after)
  local score = after == 'extra_time' and fixture.extra_time or fixture
  if fixture.swapped then return score.away_score, score.home_score end
  return score.home_score, score.away_score
end

local function multiplier_of(rules, round)
  return rules.round_multipliers and rules.round_multipliers[tostring(round)] or 1
end

local function award_for(rules, fixture, scoreline)
  local first, second = goals_of(scoreline)
  local real_first, real_second = result_as_stored(fixture, rules.result_after)
  local picked, real = first - second, real_first - real_second
  if not (picked * real > 0 or picked == real) then return 0 end

  local tiers = rules.scoring
  local points, right = tiers.outcome, CORRECT_RESULT
  if picked == real and real ~= 0 then points = math.max(points, tiers.goal_difference) end
  if picked == real and first == real_first then
    points, right = math.max(points, tiers.exact), CORRECT_SCORE
  end
  return new_award(points * multiplier_of(rules, fixture.round) * UNITS_IN_POINT, right)
end

local function doubled(award)
  local units, right = split_award(award)
  return new_award(2 * units, right)
end

-- The guests share one row, which earns the average of their picks.
local function guests_award(rules, fixture, guest_picks_key)
  local picks, units = redis.call('HVALS', guest_picks_key), 0
  for _, pick in ipairs(picks) do
    units = units + split_award(award_for(rules, fixture, scoreline_of(pick)))
  end
  return units > 0 and new_award(units / #picks, NOTHING_RIGHT) or nil
end

-- Short id -> the uid of the fixture that the predictor has doubled in this round.
local function read_jokers(rules, key)
  return rules.joker and read_hash(key) or {}
end

-- Short id -> award, for each predictor in one bucket who earns anything on a fixture.
-- `guest_picks_key` goes with bucket 0, which holds the guests' row.
local function bucket_awards(rules, fixture, picks_key, jokers, guest_picks_key)
  local awards, by_scoreline = {}, {}
  if not is_scored(rules, fixture) then return awards end

  local picks, too_late = redis.call('HGETALL', picks_key), void_from(fixture)
  for i = 1, #picks, 2 do
    local short_id, pick, may_double = picks[i], standing_pick(picks[i + 1], too_late)
    if pick then
      local scoreline = scoreline_of(pick)
      local award = by_scoreline[scoreline] or award_for(rules, fixture, scoreline)
      by_scoreline[scoreline] = award
      if award > 0 then
        local joker = may_double and jokers[short_id] == fixture.uid
        awards[short_id] = joker and doubled(award) or award
      end
    end
  end
  if guest_picks_key then
    awards[tostring(GUESTS_ID)] = guests_award(rules, fixture, guest_picks_key)
  end
  return awards
end
