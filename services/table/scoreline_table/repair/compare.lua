-- Replay a season's records, by the rules of live writes, and compare every derived key.
-- Writes nothing. Needs the keys and refuses as check.lua says.
-- @include scoreline_table/storage/ids.lua
-- @include scoreline_table/storage/counting.lua

local function add_to(totals, amounts)
  for field, amount in pairs(amounts) do totals[field] = (totals[field] or 0) + amount end
end

local function replay()
  local teams, adjustments = read_by_id(keys.teams), adjustment_totals()
  local due = {teams = teams, stats = {}, applied = {}, counts = {}, scores = {}, replayed = 0}
  due.stray_reports = {}
  for id in pairs(teams) do due.stats[id] = {adjustment = adjustments[id]} end
  for id, key in ipairs(keys.fixtures) do
    local fixture = read_fixture(key)
    if fixture then
      local home, away = tonumber(fixture.home), tonumber(fixture.away)
      local result = counted_result(fixture, teams[home], teams[away])
      add_to(due.counts, counts_from(fixture))
      due.applied[id] = result
      if fixture.reports and not keeps_reports(fixture, fixture) then
        table.insert(due.stray_reports, id)
      end
      if result then
        add_to(due.stats[home], stats_from(result, 'home'))
        add_to(due.stats[away], stats_from(result, 'away'))
        due.replayed = due.replayed + 1
      end
    end
  end
  local points = read_points()
  for id, team in pairs(teams) do
    if not is_struck_out(team) then due.scores[member_of(id)] = table_score(due.stats[id], points) end
  end
  return due
end

-- Each difference: {field, stored, expected}, and the team or fixture that it is about.
local drift = {}
-- Each key that differs, and a function that writes it as it should be.
local repairs = {}

local function report(about, field, stored, expected)
  local entry = {field = field, stored = stored, expected = expected}
  entry.team, entry.fixture = about.team, about.fixture
  drift[#drift + 1] = entry
end

local function compare_type(key, expected, about, label)
  if has_type(key, expected) then return true end
  report(about, label .. ' type', redis.call('TYPE', key).ok, expected)
  return false
end

-- `missing` is what an absent field stands for. `prefix` goes before a field's name.
local function compare_hash(key, expected, about, label, prefix, missing)
  local found = #drift
  if compare_type(key, 'hash', about, label) then
    local stored, fields = read_hash(key), {}
    for field in pairs(stored) do fields[field] = true end
    for field in pairs(expected) do fields[field] = true end
    for field in pairs(fields) do
      local is, due = stored[field] or missing, expected[field] and tostring(expected[field])
      if is ~= (due or missing) then report(about, prefix .. field, is, due or missing) end
    end
  end
  if #drift > found then repairs[key] = function() replace_hash(key, expected) end end
end

local function compare_table(due)
  local found = #drift
  if compare_type(keys.table, 'zset', {}, 'table') then
    local flat, stored = redis.call('ZRANGE', keys.table, 0, -1, 'WITHSCORES'), {}
    for i = 1, #flat, 2 do
      stored[flat[i]] = flat[i + 1]
      if not due.scores[flat[i]] then report({}, 'table member', flat[i], nil) end
    end
    for member, score in pairs(due.scores) do
      local about = {team = due.teams[tonumber(member)].name}
      if not stored[member] then
        report(about, 'table member', nil, member)
      elseif tonumber(stored[member]) ~= score then
        report(about, 'table score', stored[member], string.format('%.0f', score))
      end
    end
  end
  if #drift == found then return end
  repairs[keys.table] = function()
    redis.call('UNLINK', keys.table)
    for member, score in pairs(due.scores) do redis.call('ZADD', keys.table, score, member) end
  end
end

-- Captains' links and reports are records, but none may outlast its team or wait on a played match.
local function compare_captains(due)
  if not compare_type(keys.captains, 'hash', {}, 'captains') then
    repairs[keys.captains] = function() redis.call('UNLINK', keys.captains) end
  end
  local function stray(key, field, about, label)
    report(about, label, 'present', nil)
    repairs[key .. field] = function() redis.call('HDEL', key, field) end
  end
  for _, id in ipairs(repairs[keys.captains] and {} or redis.call('HKEYS', keys.captains)) do
    if not due.teams[tonumber(id)] then stray(keys.captains, id, {team = '#' .. id}, 'captain') end
  end
  for _, id in ipairs(due.stray_reports) do
    stray(keys.fixtures[id], 'reports', {fixture = id}, 'reports')
  end
end

-- Returns {replayed, drift}, and the repairs.
local function compare()
  require_keys_up_to('last_team', keys.stats)
  require_keys_up_to('last_fixture', keys.fixtures)
  local due = replay()
  for id, key in ipairs(keys.stats) do
    local about = {team = due.teams[id] and due.teams[id].name or '#' .. id}
    compare_hash(key, due.stats[id] or {}, about, 'stats', '', '0')
  end
  compare_table(due)
  compare_captains(due)
  for id, key in ipairs(keys.applied) do
    compare_hash(key, due.applied[id] or {}, {fixture = id}, 'applied', 'applied ', nil)
  end
  compare_hash(keys.fixture_counts, due.counts, {}, 'fixture counts', 'fixture count ', '0')
  if compare_type(keys.version, 'string', {}, 'version') then
    local version = redis.call('GET', keys.version) or nil
    if not (version and version:match('^%w+$')) then report({}, 'version', version, 'a token') end
  end
  return {replayed = due.replayed, drift = drift}, repairs
end
