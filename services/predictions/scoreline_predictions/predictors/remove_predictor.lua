#!lua
-- Remove a predictor with its picks and points. A member who is removed by someone else cannot
-- join again until they are let back.
--
-- keys  holding_call, for `row`
-- args  those too; predictor (id); fields: to set in the pool
-- Publishes nothing: the job that it queues does. Refuses: stale, gone, has-guests, damaged.
-- @include scoreline_predictions/predictors/holdings.lua
-- @include scoreline_predictions/predictors/rows.lua
require_revision()
local predictor = read_predictor(args.predictor) or refuse('gone')
if predictor.id == GUESTS_ID and has_guests() then refuse('has-guests') end
require_sound_boards()
local shelf, left = shelf_of('row'), predictor.id == args.by

if has_row(predictor) then
  forget_awards(shelf, predictor.id)
else
  local holding = shelf.read()
  if next(holding.answers) then queue_bonus() end
  for uid in pairs(holding.picks) do
    local fixture = read_fixture(uid)
    if fixture.status == 'finished' then queue_fixture(fixture) end
  end
end
shelf.write(no_holding())
drop_predictor(predictor)
forget_aliases_of(predictor)
if predictor.kind == 'guest' and drop_idle_guests_row() then forget_awards(shelf, GUESTS_ID) end
redis.call('HDEL', keys.invites, predictor.id)
if predictor.account and not left then
  redis.call('HSET', keys.removed, predictor.account, math.floor(now_ms() / 1000))
end
for name, value in pairs(args.fields) do
  redis.call('HSET', keys.pool, name, value)
  new_revision()
end
log_event({event = left and 'member_left' or 'predictor_removed'})
queue_settling()
queue_places()
bump_version(keys.version)
