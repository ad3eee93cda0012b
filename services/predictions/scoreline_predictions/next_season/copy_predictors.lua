#!lua
-- Add some of last season's predictors, and move the pool's note of how far the copying has got.
-- As the two go together, a member who then leaves is never brought back.
--
-- keys  Inventory.round_keys
-- args  pool, revision, rounds, most (the limit on a pool's size); predictors: new records;
--       left_out: how many could not come; after, up_to: their ids in the old pool lie between
--       these, and there is no up_to for the last of them
-- Publishes the pool. Refuses: stale, copied, damaged.
-- @include scoreline_shared/lua/version.lua
-- @include scoreline_predictions/predictors/rows.lua
require_revision()
if tonumber((redis.call('HGET', keys.pool, 'copied'))) ~= args.after then refuse('copied') end
require_sound_boards()

local function has(key, field)
  return field and redis.call('HEXISTS', key, field) == 1
end

-- The pool is open meanwhile, so some have joined by themselves, and a name may be taken.
local function is_settled(predictor)
  return has(keys.members, predictor.account) or has(keys.removed, predictor.account)
    or predictor.kind == 'crowd' and has(keys.pool, 'crowd')
end

local function is_full()
  local guests_row = redis.call('HEXISTS', keys.predictors, GUESTS_ID)
  return redis.call('HLEN', keys.predictors) - guests_row >= args.most
end

local round_boards, left_out = started_round_boards(), args.left_out
for _, predictor in ipairs(args.predictors) do
  if not is_settled(predictor) then
    if has(keys.names, predictor.key) or is_full() then left_out = left_out + 1
    else add_predictor(predictor, round_boards) end
  end
end
left_out = redis.call('HINCRBY', keys.pool, 'left_out', left_out)
if args.up_to then
  redis.call('HSET', keys.pool, 'copied', args.up_to)
else
  redis.call('HDEL', keys.pool, 'copied', 'left_out')
  if left_out > 0 then log_event({event = 'left_behind', count = left_out}) end
end
announce_change(keys.version, args.pool)
