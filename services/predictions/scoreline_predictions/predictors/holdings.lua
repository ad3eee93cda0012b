-- A predictor's holding is all its picks (fixture uid -> pick as stored), jokers (round -> uid)
-- and answers (question id -> answer as stored).
-- Nothing here moves points: whoever rewrites a holding drops its row or calls `note_move`.
-- Uses the keys and arguments of `holding_call`, where each predictor's keys go by a role.
-- @include scoreline_shared/lua/key_types.lua
-- @include scoreline_predictions/pools/stored_answers.lua
-- @include scoreline_predictions/scoring/backlog.lua
-- @include scoreline_predictions/scoring/tally.lua

local function no_holding()
  return {picks = {}, jokers = {}, answers = {}}
end

-- Where one predictor's holding is kept. Call it before the first write. Refuses: damaged.
local function shelf_of(role)
  local field, shelf = args[role .. '_field'], {points = keys[role .. '_points']}
  local picks, jokers, tallies =
    keys[role .. '_picks'], keys[role .. '_jokers'], keys[role .. '_tallies']
  for _, key in ipairs(shelf.points) do require_type(key, 'hash') end
  for _, key in ipairs(tallies) do require_type(key, 'hash') end

  local function set(key, value)
    if value then redis.call('HSET', key, field, value) else redis.call('HDEL', key, field) end
  end

  function shelf.read()
    local holding = no_holding()
    holding.answers = read_answers(keys[role .. '_answers'], field)
    for i, uid in ipairs(args.fixtures) do
      holding.picks[uid] = redis.call('HGET', picks[i], field) or nil
    end
    for i, key in ipairs(jokers) do
      holding.jokers[tostring(args.rounds[i])] = redis.call('HGET', key, field) or nil
    end
    return holding
  end

  -- A joker is kept only on a pick.
  function shelf.write(holding)
    write_answers(keys[role .. '_answers'], field, holding.answers)
    for i, uid in ipairs(args.fixtures) do
      local old, new = redis.call('HGET', picks[i], field) or nil, holding.picks[uid]
      if old ~= new then
        set(picks[i], new)
        if tallies[i] then
          retally(tallies[i], old and scoreline_of(old), new and scoreline_of(new))
        end
      end
    end
    for i, key in ipairs(jokers) do
      local uid = holding.jokers[tostring(args.rounds[i])]
      set(key, uid and holding.picks[uid] and uid)
    end
  end

  return shelf
end

-- For a row that is dropped: forget what was last applied to it.
local function forget_awards(shelf, id)
  for _, key in ipairs(shelf.points) do redis.call('HDEL', key, id % BUCKET_SIZE) end
end

-- Picks have gone from one place to another, so they are scored again. Whoever reads a pool in
-- several steps, as a backup does, compares `moves` to learn that it may have missed some.
local function note_move()
  redis.call('HINCRBY', keys.pool, 'moves', 1)
  queue_recount()
end

-- End a change to who holds what.
local function finish_change()
  new_revision()
  announce_unless_queued(redis.call('EXISTS', keys.backlog) == 1)
end
