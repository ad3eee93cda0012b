#!lua
-- Point a pool to next season's. Of two roll-overs at once, this decides which one stands.
--
-- keys  pool
-- args  uid; next: the tie; replaces: the tie that it had when the roll-over began, or ''
-- Returns whether it points there now.
-- @include scoreline_predictions/pools/pool.lua
local uid, deleted, tie = unpack(redis.call('HMGET', keys.pool, 'uid', 'deleted', 'next'))
if uid ~= args.uid or deleted then return false end
if tie == args.next then return true end
if (tie or '') ~= args.replaces then return false end

redis.call('HSET', keys.pool, 'next', args.next)
-- A deletion that is under way must look again, as this pool's members are yet to be copied.
new_revision()
return true
