#!lua
-- Change a predictor's name, kind, starting points or `automatic`, and log each change. One who
-- becomes a guest keeps their jokers and starting points in the record, for a change back.
--
-- keys  holding_call, for `row` as the predictor is and `new` as it will be
-- args  those too; predictor (id), name, key, kind, points, automatic;
--       secret: {fixtures, questions} on which a player's pick or answer is still secret
-- Publishes as `finish_change` does.
-- Refuses: stale, gone, name-taken, reveals, reveals-answer, guests-full, guests-answered, damaged.
-- @include scoreline_predictions/predictors/holdings.lua
-- @include scoreline_predictions/predictors/rows.lua
-- @constant scoreline_shared.limits.MAX_GUESTS_ON_FIXTURE

-- Nil for none, as cjson would write an empty list as an object.
local function held_among(ids, held)
  local found = {}
  for _, id in ipairs(ids) do
    if held[id] then table.insert(found, id) end
  end
  return found[1] and found
end

require_revision()
require_sound_boards()
local old = read_predictor(args.predictor) or refuse('gone')
if args.key ~= old.key and redis.call('HEXISTS', keys.names, args.key) == 1 then
  refuse('name-taken')
end
local shelf, new_shelf = shelf_of('row'), shelf_of('new')
local holding, old_points = shelf.read(), old.starting_points or 0
local moves = (old.kind == 'guest') ~= (args.kind == 'guest')
for i, uid in ipairs(moves and args.kind == 'guest' and args.fixtures or {}) do
  local is_full = redis.call('HLEN', keys.new_picks[i]) >= MAX_GUESTS_ON_FIXTURE
  if is_full and holding.picks[uid] then refuse('guests-full') end
end
for id in pairs(moves and args.kind == 'guest' and holding.answers or {}) do
  if not has_room_for_guest(keys.new_answers, id) then refuse('guests-answered') end
end

local new = renamed(read_predictor(old.id), args.name, args.key)
new.kind, new.starting_points, new.automatic = args.kind, args.points, args.automatic or nil
if new.kind == 'user' then
  new.secret_picks, new.secret_answers = nil, nil
elseif old.kind == 'user' then
  new.secret_picks = held_among(args.secret.fixtures, holding.picks)
  new.secret_answers = held_among(args.secret.questions, holding.answers)
  if read_rules().show_public_picks then
    if new.secret_picks then refuse('reveals') end
    if new.secret_answers then refuse('reveals-answer') end
  end
end
if moves then
  holding.jokers = old.jokers or holding.jokers
  new.jokers = new.kind == 'guest' and holding.jokers or nil
  shelf.write(no_holding())
  new_shelf.write(holding)
  if has_row(old) then forget_awards(shelf, old.id) end
  drop_predictor(old)
  place_predictor(new, started_round_boards())
  note_move()
else
  replace_record(old, new)
  if new.starting_points ~= old_points then
    local change = {units = (args.points - old_points) * UNITS_IN_POINT, scores = 0, results = 0}
    season_board(read_rules()).add({new.id}, {label_of(new.id, new)}, {change})
    queue_places()
    refresh_live()
  end
end
if old.kind == 'guest' and drop_idle_guests_row() then
  forget_awards(shelf, GUESTS_ID)
  queue_settling()
end
if new.kind ~= 'user' then redis.call('HDEL', keys.invites, new.id) end

if new.name ~= old.name then log_event({event = 'predictor_renamed', predictor = new.id}) end
if new.kind ~= old.kind then
  log_event({event = 'kind_changed', predictor = new.id, old = old.kind, new = new.kind})
end
if new.automatic ~= old.automatic then
  list_automatic(new.id, new.automatic)
  log_event({event = new.automatic and 'automatic_on' or 'automatic_off', predictor = new.id})
end
if args.points ~= old_points then
  log_event({event = 'starting_points', predictor = new.id, old = old_points, new = args.points})
end
finish_change()
