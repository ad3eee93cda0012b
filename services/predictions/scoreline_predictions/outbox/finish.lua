-- Take a delivery off the queue, and count how it ended.
-- Uses keys.due, keys.deliveries, keys.holders, keys.tries and keys.status.
local function finish(id, outcome)
  if redis.call('HDEL', keys.deliveries, id) == 0 then return end
  redis.call('ZREM', keys.due, id)
  redis.call('HDEL', keys.holders, id)
  redis.call('HDEL', keys.tries, id)
  redis.call('HINCRBY', keys.status, outcome, 1)
end
