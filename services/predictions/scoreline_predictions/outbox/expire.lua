#!lua flags=allow-oom
-- Forget the ids whose deadlines have passed, and drop any of them that is still unsent.
--
-- keys  deadlines, and those of finish.lua
-- args  most
-- @include scoreline_predictions/outbox/finish.lua
local over = redis.call('ZRANGEBYSCORE', keys.deadlines, '-inf', now_ms(), 'LIMIT', 0, args.most)
for _, id in ipairs(over) do
  finish(id, 'expired')
  redis.call('ZREM', keys.deadlines, id)
end
