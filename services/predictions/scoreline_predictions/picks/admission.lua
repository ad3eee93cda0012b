-- Uses the keys of backlog.lua, keys.log and args.by.
-- @include scoreline_predictions/scoring/backlog.lua
-- @include scoreline_predictions/scoring/earnings.lua

-- Let a pick count that is void for its time, which it keeps. Returns whether it was void.
local function admit(predictor, short_id, picks_key, uid)
  local pick, fixture = redis.call('HGET', picks_key, short_id), read_fixture(uid)
  if not (pick and is_void(pick, void_from(fixture))) then return false end
  redis.call('HSET', picks_key, short_id, stored_pick(made_at(pick), scoreline_of(pick), ENTERED))
  log_event({
    event = 'pick_admitted', predictor = predictor,
    fixture = fixture.id, title = fixture.home .. ' v ' .. fixture.away,
  })
  local finished = fixture.status == 'finished'
  if finished then queue_fixture(fixture)
  elseif fixture.live then queue_live() end
  announce_unless_queued(finished or fixture.live)
  return true
end
