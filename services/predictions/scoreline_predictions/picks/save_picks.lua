#!lua
-- Save or clear picks, each against its lock by the store's clock.
--
-- keys  pool, fixtures, rounds, predictors, backlog, version, log, crowd, consents;
--       picks, jokers, tallies: one for each pick
-- args  revision, by, late (pass the lock), arrived (when the request reached the site);
--       as_of: for an import, when it was checked, to stand in for the clock. An import may
--              put a joker on a locked pick, and finds a member's own pick locked;
--       basis: given when automatic AIs make their own picks, and noted in the pool;
--       picks: {predictor, short_id, fixture (uid), closes_at, guest, tallied,
--               score (in the order of a scoreline, or nil to clear it),
--               joker (true, false or nil), round_closes: uid -> closes_at, if joker is true,
--               keep_score, keep_joker, was (the score that must be stored, or {} for none),
--               for_member (the organiser enters it with consent, and must learn nothing of what
--               was stored), joker_hidden_from (when a refusal would show where the joker is)}
-- Returns for each: saved, unchanged, locked, joker-locked, joker-hidden, guests-full, changed or
--   no-pick.
-- Publishes the pool if others may see a change, or leaves that to the job that scores it. A secret
-- pick is published as "POOL PREDICTOR", for the player's own screens.
-- Refuses: stale, gone, damaged.
-- @include scoreline_shared/lua/key_types.lua
-- @include scoreline_predictions/scoring/tally.lua
-- @include scoreline_predictions/scoring/backlog.lua
-- @include scoreline_predictions/picks/admission.lua
-- @constant scoreline_shared.limits.MAX_GUESTS_ON_FIXTURE
-- @include scoreline_predictions/pools/arrival.lua
require_revision()
if args.late or args.as_of then require_type(keys.backlog, 'zset') end
for i, pick in ipairs(args.picks) do
  if redis.call('HEXISTS', keys.predictors, pick.predictor) == 0 then refuse('gone') end
  if pick.for_member and redis.call('HEXISTS', keys.consents, pick.predictor) == 0 then
    refuse('stale')
  end
  if pick.tallied then require_type(keys.tallies[i], 'hash') end
  pick.scoreline = pick.score and scoreline_for(unpack(pick.score))
end

local clock = now_ms() / 1000
local now = args.as_of or judged_at(clock)
local changed_fixtures = {}
-- By event and then by predictor, the uids of the fixtures.
local to_log = {late_picks = {}, picks_cleared = {}, picks_for_member = {}, cleared_for_member = {}}
-- Whether anyone but the caller may see something that has changed.
local seen_by_others = false

local function picks_itself(pick)
  local predictor = read_predictor(pick.predictor)
  return predictor.account or predictor.automatic
end

-- Only an organiser passes the lock, so any other pick on a member's row counts as the member's.
-- An import has checked this already, but a row can be claimed and picked on since.
local function is_safe_from_imports(pick, stored, locked)
  return stored and origin_of(stored) ~= PASSED_LOCK
    and (locked or pick.predictor ~= args.by) and picks_itself(pick)
end

-- What the round's joker should become: a fixture's uid, or false for none. Nil if it is stuck.
local function joker_after(pick, current, locked)
  -- The joker of a cleared pick. This names no fixture, so it doubles nothing and is never stuck.
  local waiting = 'waiting:' .. pick.fixture
  if current == waiting and pick.scoreline and not locked then current = pick.fixture end
  if pick.joker and current ~= pick.fixture then
    -- A fixture that has left the round has no lock here, and no longer holds its joker.
    local played = now >= (pick.round_closes[current] or math.huge)
      and not frees_joker(read_fixture(current))
    if args.as_of then
      local stays = played or (current and pick.predictor ~= args.by and picks_itself(pick))
      return stays and current or pick.fixture
    end
    return not (locked or played) and pick.fixture or nil
  end
  if current ~= pick.fixture then return current end
  if not pick.scoreline then
    -- A late clear would free a joker that has been played.
    if locked and read_rules().joker and not frees_joker(read_fixture(current)) then return nil end
    return pick.keep_joker and pick.joker ~= false and waiting or false
  end
  return (locked or pick.joker ~= false) and current
end

local function is_own(pick)
  return args.basis or (pick.predictor == args.by and not args.as_of)
end

local function origin(pick, locked)
  if locked then return PASSED_LOCK end
  if pick.for_member then return FOR_MEMBER end
  return is_own(pick) and OWN or ENTERED
end

local function save(pick, picks_key, jokers_key, tally_key)
  local stored = redis.call('HGET', picks_key, pick.short_id)
  local old = stored and scoreline_of(stored) or nil
  local locked = now >= pick.closes_at
  if locked and (pick.for_member or not args.late) then return 'locked' end
  if now >= (pick.joker_hidden_from or math.huge) then return 'joker-hidden' end
  if args.as_of and is_safe_from_imports(pick, stored, locked) then return 'locked' end
  if pick.keep_score then pick.scoreline = old end
  if pick.joker and not pick.scoreline then return 'no-pick' end
  -- To find the new score already there is no clash: the request may be a repeat.
  local was = pick.was and pick.was[1] and scoreline_for(unpack(pick.was))
  if pick.was and old ~= was and old ~= pick.scoreline then return 'changed' end
  local new_guest = pick.guest and pick.scoreline and not old
  local full = new_guest and redis.call('HLEN', picks_key) >= MAX_GUESTS_ON_FIXTURE
  if full then return 'guests-full' end

  local joker = not pick.guest and redis.call('HGET', jokers_key, pick.short_id)
  local new_joker = joker_after(pick, joker, locked)
  if new_joker == nil then return 'joker-locked' end
  if new_joker ~= joker then
    -- A joker can leave a match that was called off, whose picks may be shown.
    local left = joker and read_fixture(joker)
    if left and is_called_off(left) then seen_by_others = true end
    if new_joker then redis.call('HSET', jokers_key, pick.short_id, new_joker)
    else redis.call('HDEL', jokers_key, pick.short_id) end
  end
  -- To double a pick is to make it anew, or it could be doubled with the match under way.
  local doubled_now = new_joker ~= joker and new_joker == pick.fixture
  if old == pick.scoreline and not (doubled_now or pick.for_member) then
    local admitted = locked and admit(pick.predictor, pick.short_id, picks_key, pick.fixture)
    return (admitted or new_joker ~= joker) and 'saved' or 'unchanged'
  end

  if pick.scoreline then
    local made = stored_pick(now, pick.scoreline, origin(pick, locked))
    if stored and is_made_as_own(made) then
      made = in_place_of(stored, joker == pick.fixture, made)
    end
    redis.call('HSET', picks_key, pick.short_id, made)
  else
    redis.call('HDEL', picks_key, pick.short_id)
  end
  if pick.tallied then retally(tally_key, old, pick.scoreline) end
  -- Only these can be on a fixture that already has its result.
  if locked or args.as_of then changed_fixtures[pick.fixture] = true end
  if locked or pick.for_member then
    local uids_of = pick.scoreline and to_log.picks_for_member or to_log.cleared_for_member
    if locked then uids_of = pick.scoreline and to_log.late_picks or to_log.picks_cleared end
    uids_of[pick.predictor] = uids_of[pick.predictor] or {}
    table.insert(uids_of[pick.predictor], pick.fixture)
  end
  return 'saved'
end

local outcomes, saved = {}, false
for i, pick in ipairs(args.picks) do
  outcomes[i] = save(pick, keys.picks[i], keys.jokers[i], keys.tallies[i])
  if outcomes[i] == 'saved' then
    saved = true
    -- A late pick, or one that came in time but is saved after its lock, may be shown already.
    local past_lock = pick.closes_at <= clock
    -- It came in time, so it counts for the Crowd, which may be counting this very moment.
    if past_lock and now < pick.closes_at and redis.call('HEXISTS', keys.pool, 'crowd') == 1 then
      redis.call('HSET', keys.crowd, pick.fixture, envelope.token)
    end
    if past_lock or not is_own(pick) then seen_by_others = true end
  end
end

for uid in pairs(changed_fixtures) do
  local fixture = read_fixture(uid)
  if fixture.status == 'finished' then queue_fixture(fixture) end
  if fixture.live then queue_live() end
end
for name, uids_of in pairs(to_log) do
  for predictor, uids in pairs(uids_of) do
    local event = {event = name, predictor = predictor, fixtures = {}, titles = {}}
    for i, uid in ipairs(uids) do
      local fixture = read_fixture(uid)
      event.fixtures[i], event.titles[i] = fixture.id, fixture.home .. ' v ' .. fixture.away
    end
    log_event(event)
  end
end
if args.basis then
  local rules = read_rules()
  redis.call('HSET', keys.pool, 'automatic_basis', args.basis)
  -- Where the pool shows chances, a new basis may mean new ones.
  if rules.show_chances or (saved and rules.show_public_picks) then seen_by_others = true end
end
if seen_by_others then
  bump_version(keys.version)
  if redis.call('EXISTS', keys.backlog) == 0 then nudge(args.pool) end
elseif saved and not args.basis then
  nudge(args.pool .. ' ' .. args.by)
end
return outcomes
