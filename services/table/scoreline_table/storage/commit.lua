#!lua
-- Write a planned set of changes to a season, making it if it is new, and bring the stats and
-- the table in line. Python has checked the plan against the state that it was made from.
--
-- keys      those of SeasonKeys.for_scripts; log
--           stats                         of each team id from 1
--           fixtures, applied, histories  of each entry in args.fixtures
-- args      id, uid, settings   the season
--           expected            what the plan was made from: revision ('' if no season), and
--                               perhaps last_fixture and version
--           last_ids            last_team, last_fixture and last_adjustment, where they grow
--           teams, adjustments  id to JSON, or to '' to remove
--           fixtures            each has its id, and any of: fields to write; teams_before, if its
--                               teams change; teams, for its history; remove; touched, to count
--                               and stamp it again; report, a captain's, for its history
--           source              'person' or 'import', for the histories
--           log                 entries for the season's log
--           planned, changed    the things that the plan sets, and those but fixtures that differ
--           author              see note_in
--           seen                see require_unchanged
-- refuses   stale; changed; damaged
-- returns   the new version
-- publishes the season's id
-- @include scoreline_table/storage/changed.lua
-- @constant scoreline_table.limits.LOG_OF_SEASON
-- @constant scoreline_table.limits.REPORTS_IN_HISTORY
-- @include scoreline_table/storage/counting.lua

local season, expected = read_hash(keys.season), args.expected
if (season.revision or '') ~= expected.revision then refuse('stale') end
if expected.last_fixture and (season.last_fixture or '0') ~= expected.last_fixture then
  refuse('stale')
end
require_type(keys.version, 'string')
local version = redis.call('GET', keys.version)
if expected.version and version and version ~= expected.version then refuse('stale') end
require_unchanged(args.seen, args.planned)

require_type(keys.log, 'list')
require_type(keys.table, 'zset')
require_counters(keys.fixture_counts)
for _, key in ipairs(keys.stats) do require_counters(key) end
local before = {}
for i, key in ipairs(keys.fixtures) do
  require_applied(keys.applied[i])
  require_type(keys.histories[i], 'list')
  before[i] = read_fixture(key)
end

redis.call(
  'HSET', keys.season, 'uid', args.uid, 'settings', args.settings, 'revision', envelope.token
)
for _, counter in ipairs({'last_team', 'last_fixture', 'last_adjustment'}) do
  redis.call('HSET', keys.season, counter, args.last_ids[counter] or season[counter] or 0)
end
for _, kind in ipairs({'teams', 'adjustments'}) do
  for id, record in pairs(args[kind]) do
    if record == '' then
      redis.call('HDEL', keys[kind], id)
    else
      redis.call('HSET', keys[kind], id, record)
    end
  end
end

-- A captain's earliest report gives way to their latest.
local function note_report(history_key, entry, author)
  local own = 0
  for _, text in ipairs(redis.call('LRANGE', history_key, 0, -1)) do
    local earlier = cjson.decode(text)
    if earlier.kind == entry.kind and earlier.team == entry.team then
      own = own + 1
      if own >= REPORTS_IN_HISTORY then redis.call('LREM', history_key, -1, text) end
    end
  end
  note_in(history_key, entry, author, HISTORY_OF_FIXTURE)
end

local function count_for(fixture, result, applied_key)
  local home, away = tonumber(fixture.home), tonumber(fixture.away)
  apply_result(result, applied_key, keys.stats[home], keys.stats[away])
end

local teams, changed = read_by_id(keys.teams), args.changed
for i, change in ipairs(args.fixtures) do
  local old, new, differs = before[i], before[i], change.touched
  if change.remove then
    new = nil
    redis.call('UNLINK', keys.fixtures[i], keys.histories[i])
  elseif change.fields then
    new = with_fields({}, change.fields)
    local has_old_reason = args.source == 'import' and old and new.reason == old.reason
    if has_old_reason and outlives_reason(old, new) then new.reason = nil end
    local entry = {source = args.source, teams_before = change.teams_before, teams = change.teams}
    local key, history_key = keys.fixtures[i], keys.histories[i]
    if change.report then note_report(history_key, change.report.entry, change.report.author) end
    differs = write_fixture(key, history_key, old, new, args.author, entry) or differs
  end
  if old and new and change.touched then
    local edits, edited_at = next_edit(old)
    redis.call('HSET', keys.fixtures[i], 'edits', edits, 'edited_at', edited_at)
  end
  if old then end_live_if_over(change.id, old, new) end
  -- A new fixture counts, or a write to all of them could remove one that its author never saw.
  if differs or not old then changed[#changed + 1] = 'fixture:' .. change.id end
  -- The applied hash names no teams, so the old ones must give its result back first.
  local stays = old and new and new.home == old.home and new.away == old.away and not new.stage
  if old and not old.stage and not stays then count_for(old, nil, keys.applied[i]) end
  if not new or new.stage then
    redis.call('UNLINK', keys.applied[i])
  else
    local home, away = teams[tonumber(new.home)], teams[tonumber(new.away)]
    count_for(new, counted_result(new, home, away), keys.applied[i])
  end
  apply_difference(keys.fixture_counts, counts_from(old), counts_from(new))
end

local points, adjustments = read_points(), adjustment_totals()
for id, key in ipairs(keys.stats) do
  if teams[id] then
    local counted = tonumber(redis.call('HGET', key, 'adjustment'))
    apply_difference(key, {adjustment = counted}, {adjustment = adjustments[id]})
    rescore(teams[id], key, points)
  else
    redis.call('UNLINK', key)
    redis.call('ZREM', keys.table, member_of(id))
    if has_type(keys.captains, 'hash') then redis.call('HDEL', keys.captains, id) end
  end
end

for _, entry in ipairs(args.log) do note_in(keys.log, entry, args.author, LOG_OF_SEASON) end
changed[#changed + 1] = COMMIT
return announce_changed(args.id, changed)
