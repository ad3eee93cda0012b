#!lua flags=allow-oom
-- Note how a try went.
--
-- keys  those of finish.lua
-- args  outcome   'sent', 'unwanted', 'refused' or 'expired', which end a delivery; or 'failed'
--       ids       the deliveries, of which there may be none; holder
--       failure   what went wrong, as JSON, if anything did
--       first_wait_ms, longest_wait_ms: the wait after a failure doubles from one to the other
-- @include scoreline_predictions/outbox/finish.lua
local now = now_ms()
if args.outcome ~= 'failed' then finish(args.ids, args.outcome) end
for _, id in ipairs(args.outcome == 'failed' and args.ids or {}) do
  if redis.call('HGET', keys.holders, id) == args.holder then
    local wait = args.first_wait_ms * 2 ^ (redis.call('HINCRBY', keys.tries, id, 1) - 1)
    redis.call('ZADD', keys.due, now + math.min(wait, args.longest_wait_ms), id)
    redis.call('HDEL', keys.holders, id)
  end
end

if args.outcome == 'sent' then redis.call('HSET', keys.status, 'last_sent', now) end
if args.outcome == 'failed' then redis.call('HINCRBY', keys.status, 'failed', 1) end
if args.failure then redis.call('HSET', keys.status, 'failure', args.failure, 'failed_at', now) end
