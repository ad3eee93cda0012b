-- Take deliveries off the queue, and count how they ended.
-- Uses keys.due, keys.deliveries, keys.holders, keys.tries and keys.status.
local function finish(ids, outcome)
  local count = #ids > 0 and redis.call('HDEL', keys.deliveries, unpack(ids)) or 0
  if count == 0 then return end
  redis.call('ZREM', keys.due, unpack(ids))
  redis.call('HDEL', keys.holders, unpack(ids))
  redis.call('HDEL', keys.tries, unpack(ids))
  redis.call('HINCRBY', keys.status, outcome, count)
end
