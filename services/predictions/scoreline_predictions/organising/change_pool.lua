#!lua
-- Change a pool's settings, rules, invite or organiser.
--
-- keys  pool, members, consents, log, backlog, version
-- args  pool, revision, by; fields: to set; events: for the log; recount: whether points may
--       change; successor: the account that takes over, which must still be a member
-- Publishes the pool, so that sockets are checked again, or leaves that to the recount.
-- Refuses: stale, damaged.
-- @include scoreline_shared/lua/key_types.lua
-- @include scoreline_predictions/scoring/backlog.lua
require_revision()
require_type(keys.backlog, 'zset')
local successor = args.successor
if successor and redis.call('HEXISTS', keys.members, successor) == 0 then refuse('stale') end

-- Members agreed to one person entering their picks, not to whoever follows.
if successor and successor ~= redis.call('HGET', keys.pool, 'organiser') then
  redis.call('UNLINK', keys.consents)
end
for name, value in pairs(args.fields) do redis.call('HSET', keys.pool, name, value) end
new_revision()
for _, event in ipairs(args.events) do log_event(event) end
if args.recount then queue_recount() end
announce_unless_queued(args.recount)
