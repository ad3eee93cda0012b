#!lua
-- A member gives or withdraws consent to the organiser entering their picks, or says that they
-- are staying in a pool that they were carried over to.
--
-- keys  pool, predictors, consents, log
-- args  revision, by (the member), consent (true, false or nil), staying
-- Returns 1 if they now consent, or 0. Refuses: stale, gone.
-- @include scoreline_predictions/pools/pool.lua
require_revision()
local member = read_predictor(args.by) or refuse('gone')

if args.consent then
  local is_new = redis.call('HSETNX', keys.consents, member.id, math.floor(now_ms() / 1000)) == 1
  if is_new then log_event({event = 'consent_given'}) end
elseif args.consent == false and redis.call('HDEL', keys.consents, member.id) == 1 then
  log_event({event = 'consent_withdrawn'})
end
if args.staying and member.carried_over then
  member.carried_over = nil
  redis.call('HSET', keys.predictors, member.id, cjson.encode(member))
end
return redis.call('HEXISTS', keys.consents, member.id)
