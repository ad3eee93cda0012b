#!lua
-- Queue the deliveries whose ids are new. An id is remembered until its deadline.
--
-- keys  due, deliveries, deadlines
-- args  deliveries: each has id, json and deadline (ms); first: whether they go ahead of the rest
-- Returns how many were new.
local now, new = now_ms(), 0
for place, each in ipairs(args.deliveries) do
  local remembered = tonumber(redis.call('ZSCORE', keys.deadlines, each.id)) or 0
  if remembered <= now and now < each.deadline then
    redis.call('ZADD', keys.deadlines, each.deadline, each.id)
    redis.call('HSET', keys.deliveries, each.id, each.json)
    -- They keep their order, in which a writer may have the least to read.
    redis.call('ZADD', keys.due, args.first and 0 or now - 1 + place / #args.deliveries, each.id)
    new = new + 1
  end
end
return new
