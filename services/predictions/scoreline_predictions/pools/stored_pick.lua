-- A pick is stored as 17 digits, which Redis keeps as one 8-byte integer: the Unix time when it
-- was made (10), each team's goals (3 and 3), and its origin (1). The six digits of goals are its
-- scoreline, with the home team first unless the fixture is `swapped`. No other file, in Lua or
-- Python, knows these places.
--
-- A pick that a member has changed is followed by what it was before, newest first, in case the
-- change proves to have come after kickoff. Each has the same form, with 1 in place of the origin
-- if it had the joker. Two keep the value within the 64 bytes that a small hash allows.
local PICK_LENGTH, EARLIER_KEPT = 17, 2
-- A score that stood for less was only a step in typing another.
local SECONDS_TO_STAND = 60

-- Origins: an organiser entered or admitted it; an organiser entered it after the lock; a member
-- or an automatic AI made it. Format 1 had no OWN, so members' picks from then stand as ENTERED.
-- The last: an organiser entered it for a member who had consented.
local ENTERED, PASSED_LOCK, OWN, FOR_MEMBER = '0', '1', '2', '3'

local function scoreline_for(first, second)
  return string.format('%03d%03d', first, second)
end

-- A pick compares as no less than this if it was made at that time or later.
local function time_digits(seconds)
  return string.format('%010d', math.max(0, math.min(seconds, 9999999999)))
end

local function stored_pick(seconds, scoreline, origin)
  return time_digits(seconds) .. scoreline .. origin
end

local function scoreline_of(pick)
  return string.sub(pick, 11, 16)
end

local function goals_of(scoreline)
  return tonumber(string.sub(scoreline, 1, 3)), tonumber(string.sub(scoreline, 4, 6))
end

local function made_at(pick)
  return tonumber(string.sub(pick, 1, 10))
end

-- The same for picks that differ only in when they were made.
local function timeless(pick)
  return string.sub(pick, 11, PICK_LENGTH)
end

local function origin_of(pick)
  return string.sub(pick, PICK_LENGTH, PICK_LENGTH)
end

-- A pick that is entered with a member's consent is held to the same rules as their own.
local function is_made_as_own(pick)
  local origin = origin_of(pick)
  return origin == OWN or origin == FOR_MEMBER
end

local function in_place_of(old, had_joker, new)
  local earlier = string.sub(old, PICK_LENGTH + 1)
  if made_at(new) - made_at(old) >= SECONDS_TO_STAND then
    earlier = string.sub(old, 1, PICK_LENGTH - 1) .. (had_joker and '1' or '0') .. earlier
  end
  return new .. string.sub(earlier, 1, EARLIER_KEPT * PICK_LENGTH)
end

-- What a pick was just before a time that `time_digits` gives, and whether it had the joker.
local function as_it_was_before(pick, time)
  for first = PICK_LENGTH + 1, #pick, PICK_LENGTH do
    local earlier = string.sub(pick, first, first + PICK_LENGTH - 2)
    if earlier < time then
      return earlier .. OWN, string.sub(pick, first + #earlier, first + #earlier) == '1'
    end
  end
end
