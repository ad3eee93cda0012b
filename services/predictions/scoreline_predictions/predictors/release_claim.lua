#!lua
-- Undo a claim. The row has no account again, and has the picks that it had. The member stays in
-- the pool on a row of their own, with every pick that they made, before the claim or since. So
-- the row shows the organiser nothing of what the member did with it.
--
-- keys  holding_call, for `row` and `own`
-- args  those too; predictor (id); name, key: for the row;
--       own_row: the id of the row that the member had before, or else the next free id
-- Publishes as `finish_change` does. Refuses: stale, gone, name-taken, damaged.
-- @include scoreline_predictions/predictors/holdings.lua
-- @include scoreline_predictions/predictors/rows.lua
require_revision()
require_sound_boards()
local member = read_predictor(args.predictor) or refuse('gone')
local claim = cjson.decode(redis.call('HGET', keys.claims, member.id))
local next_id = redis.call('HGET', keys.pool, 'last_predictor') + 1
if args.own_row ~= (claim.own and claim.own.id or next_id) then refuse('stale') end
if redis.call('HEXISTS', keys.names, args.key) == 1 then refuse('name-taken') end

local shelf, own_shelf = shelf_of('row'), shelf_of('own')
local now, held, brought = shelf.read(), claim.held, claim.brought or no_holding()

local events, admitted = {}, {}
for i, text in ipairs(redis.call('LRANGE', keys.log, claim.log_from, -1)) do
  local event = cjson.decode(text)
  events[i] = event
  if event.event == 'pick_admitted' and event.predictor == member.id then
    admitted[event.fixture] = true
  end
end

-- An admitted pick looks like an entered one, so the log has to tell them apart.
local function is_members(uid, pick)
  if brought.picks[uid] or is_made_as_own(pick) then return true end
  return pick ~= held.picks[uid] and origin_of(pick) == ENTERED and admitted[read_fixture(uid).id]
end

local own, entered_since = no_holding(), {}
for uid, pick in pairs(now.picks) do
  if is_members(uid, pick) then own.picks[uid] = pick
  elseif pick ~= held.picks[uid] then held.picks[uid], entered_since[uid] = pick, true end
end
for round, uid in pairs(now.jokers) do
  if entered_since[uid] then held.jokers[round] = uid
  elseif uid ~= held.jokers[round] or uid == brought.jokers[round] then own.jokers[round] = uid
  else own.jokers[round] = (claim.outranked or {})[round] end
end
-- A claim from before there were bonus questions lists no answers.
held.answers = held.answers or {}
for id, answer in pairs(now.answers) do
  if (brought.answers or {})[id] or answer_origin(answer) == OWN then own.answers[id] = answer
  else held.answers[id] = answer end
end
shelf.write(held)
own_shelf.write(own)

local row = claim.row
local player = claim.own
  or {id = next_id, name = member.name, key = member.key, kind = 'user', account = member.account}
if (player.starting_points or 0) > 0 then player.starting_points = member.starting_points
else row.starting_points = member.starting_points end
replace_record(member, renamed(row, args.name, args.key))
if not claim.own then redis.call('HSET', keys.pool, 'last_predictor', player.id) end
place_predictor(player, started_round_boards())
redis.call('HDEL', keys.claims, row.id)
local consent = redis.call('HGET', keys.consents, row.id)
redis.call('HDEL', keys.consents, row.id)
if consent then redis.call('HSET', keys.consents, player.id, consent) end
if claim.earlier then redis.call('HSET', keys.claims, player.id, claim.earlier) end

-- What the log says of the member, it must not go on to say of the row.
local OF_MEMBERS = {
  handed_over = true, pick_admitted = true, claim_released = true,
  picks_for_member = true, cleared_for_member = true,
}
redis.call('HDEL', keys.pool, 'swapped:' .. player.id)
for i, event in ipairs(events) do
  local did, was_named = event.by == row.id, OF_MEMBERS[event.event] and event.predictor == row.id
  if did then event.by = player.id end
  if was_named then event.predictor = player.id end
  if did or was_named then
    redis.call('LSET', keys.log, claim.log_from + i - 1, cjson.encode(event))
  end
end
if args.by == row.id then args.by = player.id end
log_event({event = 'claim_released', predictor = player.id, row = row.id})
note_move()
finish_change()
