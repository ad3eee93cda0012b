-- Adding, changing and dropping a predictor's record together with its rows on the boards.
-- Uses the keys of Inventory.round_keys, and args.rounds.
-- @include scoreline_shared/lua/hashes.lua
-- @include scoreline_predictions/pools/pool.lua
-- @include scoreline_predictions/pools/aliases.lua
-- @include scoreline_predictions/scoring/live_boards.lua
-- @constant scoreline_predictions.names.GUESTS_KEY
-- @constant scoreline_predictions.names.GUESTS_NAME
-- @constant scoreline_predictions.predictors.models.FORMER_NAME_PREFIX
-- @constant scoreline_predictions.predictors.models.USERS_FROM

local function board_hashes()
  local confirmed = {keys.totals, keys.correct_counts, unpack(keys.round_totals)}
  return with_live_keys(confirmed, keys.live_totals)
end

local function board_sorted_sets()
  local confirmed = {keys.leaderboard, keys.roster, unpack(keys.round_leaderboards)}
  return with_live_keys(confirmed, keys.live_leaderboards)
end

local function require_sound_boards()
  for _, key in ipairs(board_hashes()) do require_type(key, 'hash') end
  for _, key in ipairs(board_sorted_sets()) do require_type(key, 'zset') end
  require_type(keys.winners, 'hash')
  require_type(keys.backlog, 'zset')
end

-- A round with no result yet has no board; the roster stands in for it.
local function started_round_boards()
  local boards = {}
  for i, number in ipairs(args.rounds) do
    if redis.call('HGET', keys.rounds, number) ~= 'waiting' then
      boards[#boards + 1] = keys.round_leaderboards[i]
    end
  end
  return with_live_keys(boards, keys.live_leaderboards)
end

local function entered_place(predictor)
  return predictor.id + (predictor.kind == 'user' and USERS_FROM or 0)
end

local function add_lookups(predictor)
  redis.call('HSET', keys.names, predictor.key, predictor.id)
  if predictor.former_key then
    redis.call('HSET', keys.names, FORMER_NAME_PREFIX .. predictor.former_key, predictor.id)
  end
  if predictor.account then
    redis.call('HSET', keys.members, predictor.account, predictor.id)
  elseif predictor.id ~= GUESTS_ID then
    redis.call('ZADD', keys.entered, entered_place(predictor), predictor.id)
  end
end

local function save_predictor(predictor)
  redis.call('HSET', keys.predictors, predictor.id, cjson.encode(predictor))
  add_lookups(predictor)
end

local function add_rows(predictor, round_boards)
  local label = label_of(predictor.id, predictor)
  for _, key in ipairs({keys.leaderboard, keys.roster, unpack(round_boards)}) do
    redis.call('ZADD', key, '0', label)
  end
end

local function has_guests()
  return redis.call('HGET', keys.pool, 'guests') ~= '0'
end

-- The pool lists its automatic AIs. Without a basis, their picks are worked out again.
local function list_automatic(id, is_automatic)
  local ids = {is_automatic and id or nil}
  for other in string.gmatch(redis.call('HGET', keys.pool, 'automatic') or '', '%d+') do
    if tonumber(other) ~= id then ids[#ids + 1] = other end
  end
  redis.call('HDEL', keys.pool, 'automatic', 'automatic_basis')
  if ids[1] then redis.call('HSET', keys.pool, 'automatic', table.concat(ids, ' ')) end
  new_revision()
end

-- For a predictor who has an id.
local function place_predictor(predictor, round_boards)
  save_predictor(predictor)
  if predictor.kind == 'crowd' then redis.call('HSET', keys.pool, 'crowd', predictor.id) end
  if predictor.automatic then list_automatic(predictor.id, true) end
  if has_row(predictor) then return add_rows(predictor, round_boards) end
  redis.call('HINCRBY', keys.pool, 'guests', 1)
  if not read_predictor(GUESTS_ID) then
    local guests = {id = GUESTS_ID, name = GUESTS_NAME, key = GUESTS_KEY, kind = 'guest'}
    place_predictor(guests, round_boards)
  end
end

local function add_predictor(predictor, round_boards)
  predictor.id = redis.call('HINCRBY', keys.pool, 'last_predictor', 1)
  place_predictor(predictor, round_boards)
end

local function require_not_removed(predictor)
  if predictor.account and redis.call('HEXISTS', keys.removed, predictor.account) == 1 then
    refuse('removed')
  end
end

local function drop_lookups(predictor)
  redis.call('HDEL', keys.names, predictor.key)
  local former = predictor.former_key and FORMER_NAME_PREFIX .. predictor.former_key
  -- Another row may have had the same name since.
  if former and tonumber((redis.call('HGET', keys.names, former))) == predictor.id then
    redis.call('HDEL', keys.names, former)
  end
  redis.call('ZREM', keys.entered, predictor.id)
  if predictor.account then redis.call('HDEL', keys.members, predictor.account) end
end

local function drop_predictor(predictor)
  drop_lookups(predictor)
  for _, key in ipairs({keys.predictors, keys.claims, keys.consents, unpack(board_hashes())}) do
    redis.call('HDEL', key, predictor.id)
  end
  local label = label_of(predictor.id, predictor)
  for _, key in ipairs(board_sorted_sets()) do redis.call('ZREM', key, label) end
  if not has_row(predictor) then redis.call('HINCRBY', keys.pool, 'guests', -1) end
  if predictor.automatic then list_automatic(predictor.id, false) end
  if predictor.kind == 'crowd' then
    redis.call('HDEL', keys.pool, 'crowd')
    redis.call('DEL', keys.crowd)
    new_revision()
  end
end

-- The Guests row stays while it has a guest or starting points. Returns whether it has now gone.
local function drop_idle_guests_row()
  local guests = read_predictor(GUESTS_ID)
  local is_idle = guests and not has_guests() and (guests.starting_points or 0) == 0
  if is_idle then drop_predictor(guests) end
  return is_idle
end

-- A sheet still finds the row by the name that it first had.
local function renamed(predictor, name, key)
  local first_key = predictor.former_key or predictor.key
  predictor.name, predictor.key = name, key
  predictor.former_key = first_key ~= key and first_key or nil
  return predictor
end

-- Give a row another record, and keep its places on the boards.
local function replace_record(old, new)
  drop_lookups(old)
  save_predictor(new)
  local was, is = label_of(old.id, old), label_of(new.id, new)
  if was == is then return end
  for _, key in ipairs(board_sorted_sets()) do
    local score = redis.call('ZSCORE', key, was)
    if score then
      redis.call('ZREM', key, was)
      redis.call('ZADD', key, score, is)
    end
  end
  for _, key in ipairs({keys.winners, keys.live_winners}) do
    for round, label in pairs(read_hash(key)) do
      if label == was then redis.call('HSET', key, round, is) end
    end
  end
end
