#!lua
-- Add, replace or delete a question.
--
-- keys  pool, questions, log, backlog, version
-- args  pool, revision, by; question (id); record: as stored, or nil to delete it;
--       events: for the log; rescore: whether points may change, or answers must be cleared away
-- Publishes the pool, or leaves that to the job. Refuses: stale, damaged.
-- @include scoreline_shared/lua/key_types.lua
-- @include scoreline_predictions/scoring/backlog.lua
require_revision()
require_type(keys.backlog, 'zset')

if args.record then redis.call('HSET', keys.questions, args.question, args.record)
else redis.call('HDEL', keys.questions, args.question) end
local last = math.max(args.question, redis.call('HGET', keys.pool, 'last_question') or 0)
redis.call('HSET', keys.pool, 'last_question', last, 'questions', redis.call('HLEN', keys.questions))
new_revision()
for _, event in ipairs(args.events) do log_event(event) end
if args.rescore then queue_bonus() end
announce_unless_queued(args.rescore)
