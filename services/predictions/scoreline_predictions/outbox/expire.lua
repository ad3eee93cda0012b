#!lua flags=allow-oom
-- Forget the ids whose deadlines have passed, and drop any of them that is still unsent.
--
-- keys  deadlines, and those of finish.lua
-- args  most
-- @include scoreline_predictions/outbox/finish.lua
local over = redis.call('ZRANGEBYSCORE', keys.deadlines, '-inf', now_ms(), 'LIMIT', 0, args.most)
finish(over, 'expired')
if #over > 0 then redis.call('ZREM', keys.deadlines, unpack(over)) end
