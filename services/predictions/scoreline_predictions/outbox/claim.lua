#!lua flags=allow-oom
-- Take the deliveries that are due. A lease is a later due time, so a killed holder is followed.
--
-- keys  those of finish.lua
-- args  holder, most, lease_ms
-- Returns the deliveries, as JSON.
-- @include scoreline_predictions/outbox/finish.lua
local now, taken = now_ms(), {}
local due = redis.call('ZRANGEBYSCORE', keys.due, '-inf', now, 'LIMIT', 0, args.most)
for place, id in ipairs(finish_sent(due)) do
  redis.call('ZADD', keys.due, now + args.lease_ms, id)
  redis.call('HSET', keys.holders, id, args.holder)
  taken[place] = redis.call('HGET', keys.deliveries, id)
end
return taken
