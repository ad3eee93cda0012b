#!lua
-- Hand a row, with its picks and points, to an account. The row takes the account's name.
-- A member's own row is merged into it, and whatever the member has stands over the row's, but
-- for a joker that is less firmly placed. What release_claim.lua needs is kept in keys.claims.
--
-- keys  holding_call, for `row` and, if the account is a member, `own`
-- args  those too; predictor (id), invite; owner: a new record for the account;
--       own_row: the id of its row, if it is a member; open: uid -> true, where members can pick
-- Publishes as `finish_change` does. Refuses: stale, no-invite, removed, name-taken, damaged.
-- @include scoreline_predictions/predictors/holdings.lua
-- @include scoreline_predictions/predictors/rows.lua
-- @include scoreline_predictions/pools/kickoff.lua
local IDLE, MOVABLE, PLAYED = 0, 1, 2

local function joker_firmness(holding, round)
  local uid = holding.jokers[round]
  local fixture = uid and holding.picks[uid] and read_fixture(uid)
  local is_in_round = fixture and fixture.status ~= 'removed' and fixture.round == tonumber(round)
  if not is_in_round or frees_joker(fixture) then return IDLE end
  return args.open[uid] and MOVABLE or PLAYED
end

require_revision()
require_sound_boards()
local owner = args.owner
if redis.call('HGET', keys.invites, args.predictor) ~= args.invite then refuse('no-invite') end
require_not_removed(owner)
local own_row = tonumber((redis.call('HGET', keys.members, owner.account)))
if own_row ~= args.own_row then refuse('stale') end
local namesake = tonumber((redis.call('HGET', keys.names, owner.key)))
if namesake and namesake ~= args.predictor and namesake ~= own_row then refuse('name-taken') end

local shelf, own_shelf = shelf_of('row'), own_row and shelf_of('own')
local row = read_predictor(args.predictor)
local claim = {row = row, held = shelf.read(), log_from = redis.call('LLEN', keys.log)}
owner.id, owner.starting_points, owner.claimed_from = row.id, row.starting_points, row.name
owner.former_key = owner.key ~= row.key and row.key or row.former_key

if own_row then
  local own, merged = read_predictor(own_row), shelf.read()
  claim.own, claim.brought, claim.outranked = own, own_shelf.read(), {}
  claim.earlier = redis.call('HGET', keys.claims, own_row) or nil
  for uid, pick in pairs(claim.brought.picks) do merged.picks[uid] = pick end
  for round, uid in pairs(claim.brought.jokers) do
    local is_outranked = joker_firmness(claim.brought, round) < joker_firmness(claim.held, round)
    if is_outranked then claim.outranked[round] = uid else merged.jokers[round] = uid end
  end
  for id, answer in pairs(claim.brought.answers) do merged.answers[id] = answer end
  local has_start = (own.starting_points or 0) > 0
  if has_start then owner.starting_points = own.starting_points end

  own_shelf.write(no_holding())
  shelf.write(merged)
  forget_awards(own_shelf, own_row)
  local consent = redis.call('HGET', keys.consents, own_row)
  if consent then redis.call('HSET', keys.consents, row.id, consent) end
  drop_predictor(own)
  forget_aliases_of(own)
  -- The log knows the member by the old row's id.
  redis.call('HSET', keys.pool, 'swapped:' .. own_row, row.id)
  if has_start or next(claim.brought.picks) or next(claim.brought.answers) then note_move() end
end

replace_record(row, owner)
redis.call('HDEL', keys.invites, row.id)
redis.call('HSET', keys.claims, row.id, cjson.encode(claim))
args.by = row.id
log_event({event = 'row_claimed', row = row.id})
finish_change()
