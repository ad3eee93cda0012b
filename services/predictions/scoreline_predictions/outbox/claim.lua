#!lua flags=allow-oom
-- Take the deliveries that are due. A lease is a later due time, so a killed holder is followed.
--
-- keys  due, deliveries, holders
-- args  holder, most, lease_ms
-- Returns the deliveries, as JSON.
local now, taken = now_ms(), {}
for _, id in ipairs(redis.call('ZRANGEBYSCORE', keys.due, '-inf', now, 'LIMIT', 0, args.most)) do
  local delivery = redis.call('HGET', keys.deliveries, id)
  if delivery then
    redis.call('ZADD', keys.due, now + args.lease_ms, id)
    redis.call('HSET', keys.holders, id, args.holder)
    taken[#taken + 1] = delivery
  else
    redis.call('ZREM', keys.due, id)
  end
end
return taken
