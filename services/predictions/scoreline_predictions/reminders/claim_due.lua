#!lua
-- Take what is due, by moving its time on to the end of a lease. If the worker dies, it is due then.
--
-- keys  due
-- args  most: how many to take; lease_ms
-- Returns {the lease's end as a score, the members}.
local now = now_ms()
local lease = string.format('%.3f', (now + args.lease_ms) / 1000)
local members = redis.call('ZRANGE', keys.due, '-inf', now / 1000, 'BYSCORE', 'LIMIT', 0, args.most)
for _, member in ipairs(members) do redis.call('ZADD', keys.due, lease, member) end
return {lease, members}
