-- Take deliveries off the queue, and count how they ended.
-- Uses keys.due, keys.deliveries, keys.holders, keys.tries and keys.status.
local function finish(ids, outcome)
  local count = #ids > 0 and redis.call('ZREM', keys.due, unpack(ids)) or 0
  if count == 0 then return end
  redis.call('HDEL', keys.deliveries, unpack(ids))
  redis.call('HDEL', keys.holders, unpack(ids))
  redis.call('HDEL', keys.tries, unpack(ids))
  redis.call('HINCRBY', keys.status, outcome, count)
  if outcome == 'sent' then redis.call('HSET', keys.status, 'last_sent', now_ms()) end
end

-- A sender notes a send only by deleting the delivery. Finish those, and return the others' ids.
local function finish_sent(ids)
  local sent, unsent = {}, {}
  for _, id in ipairs(ids) do
    table.insert(redis.call('HEXISTS', keys.deliveries, id) == 1 and unsent or sent, id)
  end
  finish(sent, 'sent')
  return unsent
end
