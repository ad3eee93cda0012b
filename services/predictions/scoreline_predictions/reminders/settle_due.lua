#!lua
-- Give claimed members their next time. One that was asked for again meanwhile keeps the sooner.
--
-- keys  due
-- args  lease: as claim_due.lua gave it; next: member -> Unix seconds, or false for never
for member, at in pairs(args.next) do
  if tonumber(redis.call('ZSCORE', keys.due, member)) == tonumber(args.lease) then
    redis.call('ZREM', keys.due, member)
  end
  if at then redis.call('ZADD', keys.due, 'LT', at, member) end
end
