#!lua flags=allow-oom
-- Renew a holder's leases, or with no lease_ms give them up. What is given up is next in line.
--
-- keys  those of finish.lua
-- args  holder, ids, lease_ms
-- Returns the ids that were unsent, and still the holder's.
-- @include scoreline_predictions/outbox/finish.lua
local held = {}
for _, id in ipairs(finish_sent(args.ids)) do
  if redis.call('HGET', keys.holders, id) == args.holder then
    held[#held + 1] = id
    redis.call('ZADD', keys.due, args.lease_ms and now_ms() + args.lease_ms or 1, id)
    if not args.lease_ms then redis.call('HDEL', keys.holders, id) end
  end
end
return held
