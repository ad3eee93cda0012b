#!lua
-- Save or clear one answer, against its lock by the store's clock.
--
-- keys  pool, predictors, log, backlog, version; answers: where the predictor's are kept
-- args  pool, revision, by; predictor (id), field, guest; question (id), title, closes_at, settled;
--       late (pass the lock), arrived; tokens (nil to clear it), words
-- Publishes the pool if it passed the lock, or leaves that to the job.
-- Refuses: stale, gone, locked, guests-full, damaged.
-- @include scoreline_shared/lua/key_types.lua
-- @include scoreline_predictions/pools/arrival.lua
-- @include scoreline_predictions/pools/stored_answers.lua
-- @include scoreline_predictions/scoring/backlog.lua
require_revision()
if redis.call('HEXISTS', keys.predictors, args.predictor) == 0 then refuse('gone') end
local locked = judged_at(now_ms() / 1000) >= args.closes_at
if locked and not args.late then refuse('locked') end
if locked then require_type(keys.backlog, 'zset') end

local id, answers = tostring(args.question), read_answers(keys.answers, args.field)
local old = answers[id]
local origin = locked and PASSED_LOCK or args.predictor == args.by and OWN or ENTERED
-- The same answer again keeps its origin, and is not logged.
if old == (args.tokens and stored_answer(answer_origin(old or origin), args.tokens, args.words)) then
  return
end
if args.guest and not old and not has_room_for_guest(keys.answers, id) then
  refuse('guests-full')
end

answers[id] = args.tokens and stored_answer(origin, args.tokens, args.words)
write_answers(keys.answers, args.field, answers)
if not locked then return end

log_event({
  event = args.tokens and 'late_answer' or 'answer_cleared',
  predictor = args.predictor, question = args.question, title = args.title,
})
if args.settled then queue_bonus() end
announce_unless_queued(args.settled)
