-- The backlog is a sorted set of the pool's unfinished jobs, whose kinds jobs.py describes. A job's
-- score is its cursor: the next bucket to do. A recount goes first, and settling ends the
-- scoring. The two jobs that only read the confirmed boards come after: places, then live.
-- Whatever changes a result or a rule queues the job in the same script. That resets its cursor,
-- so a slow scorer of the old result cannot overwrite a correction.
-- Uses keys.pool, keys.fixtures, keys.rounds, keys.backlog, keys.version and keys.live.
-- @include scoreline_shared/lua/version.lua
-- @include scoreline_predictions/pools/pool.lua

-- The names under which jobs stand in the backlog.
local RECOUNT, BONUS, SETTLE = 'recount', 'bonus', 'settle'
local PLACES, LIVE = 'places', 'live'

local function fixture_job(uid)
  return 'fixture:' .. uid
end

local function latest_round()
  return tonumber((redis.call('HGET', keys.pool, 'latest_round'))) or 0
end

-- After any change to points but those of the latest round. Readers count the first bucket.
local function queue_places()
  if last_bucket() > 0 then redis.call('ZADD', keys.backlog, 0, PLACES) end
end

local function queue_live()
  redis.call('ZADD', keys.backlog, 0, LIVE)
end

-- After any change to the confirmed boards, on which those as it stands are built.
local function refresh_live()
  if redis.call('EXISTS', keys.live) == 1 then queue_live() end
end

-- `plan` is a LivePlan as JSON, or nil if no match is in play.
local function plan_live(plan)
  if plan then redis.call('HSET', keys.live, 'plan', plan)
  else redis.call('HDEL', keys.live, 'plan') end
  queue_live()
end

local function queue_settling()
  redis.call('ZADD', keys.backlog, -1, SETTLE)
end

local function queue_recount()
  redis.call('ZADD', keys.backlog, 0, RECOUNT, -1, SETTLE)
  queue_places()
end

local function queue_bonus()
  redis.call('ZADD', keys.backlog, 0, BONUS)
  queue_places()
end

local function queue_fixture(fixture)
  redis.call('ZADD', keys.backlog, 0, fixture_job(fixture.uid))
  if fixture.round ~= latest_round() then queue_places() end
  if fixture.round and redis.call('HGET', keys.rounds, fixture.round) == 'complete' then
    queue_settling()
  end
end

-- End a write. Sockets hear of it now or, if it has queued a job, once that is done.
local function announce_unless_queued(queued)
  if queued then bump_version(keys.version) else announce_change(keys.version, args.pool) end
end

local function cursor_of(job)
  return tonumber((redis.call('ZSCORE', keys.backlog, job)))
end

-- Nil if there are none, as cjson would write an empty list as {}.
local function fields_of(key)
  local fields = redis.call('HKEYS', key)
  return fields[1] and fields
end

-- The name and cursor of the job whose turn it is.
local function first_job()
  local top, cursors = redis.call('ZRANGE', keys.backlog, 0, 2, 'REV', 'WITHSCORES'), {}
  for i = 1, #top, 2 do
    if top[i] ~= PLACES and top[i] ~= LIVE then return top[i], top[i + 1] + 0 end
    cursors[top[i]] = top[i + 1] + 0
  end
  local name = cursors[PLACES] and PLACES or cursors[LIVE] and LIVE
  return name, cursors[name]
end

local function is_scoring()
  local name = first_job()
  return name and name ~= PLACES and name ~= LIVE or false
end

-- The live plan, and in order the rounds that are in it or still have a board as it stands.
local function live_work()
  local plan, is_listed, rounds = redis.call('HGET', keys.live, 'plan') or '{}', {}, {}
  for _, field in ipairs(redis.call('HKEYS', keys.live)) do is_listed[field] = true end
  for round in pairs(cjson.decode(plan).complete or {}) do is_listed[round] = true end
  for field in pairs(is_listed) do
    if (tonumber(field) or 0) > 0 then rounds[#rounds + 1] = tonumber(field) end
  end
  table.sort(rounds)
  return plan, rounds
end

-- The next job as JSON, with all that the caller needs to name its keys. False if there is none.
local function next_job()
  local name, cursor = first_job()
  if not name then return false end
  local recount = cursor_of(RECOUNT)
  local job = {bucket = math.floor(recount or cursor)}
  if recount then
    job.kind, job.fixtures, job.rounds = 'recount', fields_of(keys.fixtures), fields_of(keys.rounds)
  elseif name == BONUS then
    job.kind, job.last_bucket = 'bonus', last_bucket()
  elseif name == SETTLE then
    job.kind, job.rounds = 'settle', fields_of(keys.rounds)
  elseif name == PLACES then
    job.kind, job.round, job.last_bucket = 'places', latest_round(), last_bucket()
  elseif name == LIVE then
    local plan, rounds = live_work()
    job.kind, job.last_bucket = 'live', last_bucket()
    job.plan, job.rounds = plan, rounds[1] and rounds
  else
    local fixture = read_fixture(string.sub(name, #fixture_job('') + 1)) or refuse('damaged')
    job.kind, job.fixture, job.round = 'fixture', fixture.uid, fixture.round
    job.last_bucket = last_bucket()
  end
  return cjson.encode(job)
end

-- Move a job's cursor on. Sockets hear when a long job begins and when all is done, not of
-- every step between.
local function advance(job, from, to)
  local unfinished = to and to <= last_bucket()
  if unfinished then redis.call('ZADD', keys.backlog, to, job)
  else redis.call('ZREM', keys.backlog, job) end
  if not unfinished and job ~= LIVE then refresh_live() end
  if job ~= PLACES then bump_version(keys.version) end
  local following = next_job()
  if not following or (unfinished and from == 0) then nudge(args.pool) end
  return following
end
