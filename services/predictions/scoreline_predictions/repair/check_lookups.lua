#!lua
-- Check that one bucket's predictors can be found by name, by account and among those without
-- one, and with args.repair put back what is missing. An invite, a claim or a consent must have its
-- row, and no member may be kept out.
--
-- keys  pool, predictors, names, members, entered, invites, claims, removed, consents
-- args  revision, bucket, repair
-- Returns findings. Refuses: stale.
-- @include scoreline_predictions/predictors/rows.lua
-- @include scoreline_predictions/scoring/findings.lua
require_revision()

local function check(predictor)
  local before = #findings
  local function expect(what, stored, expected)
    if tonumber(stored) ~= expected then found(predictor.name, nil, what, stored, expected) end
  end
  expect('id by name', redis.call('HGET', keys.names, predictor.key), predictor.id)
  if predictor.account then
    expect('id by account', redis.call('HGET', keys.members, predictor.account), predictor.id)
    expect('time of removal', redis.call('HGET', keys.removed, predictor.account), nil)
    if args.repair then redis.call('HDEL', keys.removed, predictor.account) end
  elseif predictor.id ~= GUESTS_ID then
    local place = redis.call('ZSCORE', keys.entered, predictor.id)
    expect('place among those without an account', place, entered_place(predictor))
  end
  if args.repair and #findings > before then add_lookups(predictor) end
end

-- What they hold is secret, so it is not reported.
local function check_unused(id)
  for _, key in ipairs({keys.invites, keys.claims, keys.consents}) do
    if redis.call('HEXISTS', key, id) == 1 then
      found(nil, nil, 'stray row in ' .. key, id, nil)
      if args.repair then redis.call('HDEL', key, id) end
    end
  end
end

for id = args.bucket * BUCKET_SIZE, (args.bucket + 1) * BUCKET_SIZE - 1 do
  local predictor = read_predictor(id)
  if predictor then check(predictor) else check_unused(id) end
end
return findings
