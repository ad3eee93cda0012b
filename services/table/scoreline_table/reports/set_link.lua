#!lua
-- Make, replace or remove the link of a team's captain, and log it.
--
-- keys      those of SeasonKeys.for_scripts; log
-- args      season   its id
--           team     its id
--           digest   of the new link's token, or nil to remove the link
--           replace  whether a link that is there may go
--           author   see note_in
-- refuses   gone (the team); has-link; damaged
-- publishes the season's id, if anything changed
-- @include scoreline_table/storage/changed.lua
-- @include scoreline_table/storage/fixture.lua
-- @constant scoreline_table.limits.LOG_OF_SEASON

local team = cjson.decode(redis.call('HGET', keys.teams, args.team) or refuse('gone'))
require_type(keys.captains, 'hash')
require_type(keys.log, 'list')
require_type(keys.version, 'string')
local had_link = redis.call('HEXISTS', keys.captains, args.team) == 1
if had_link and not args.replace then refuse('has-link') end
if not (had_link or args.digest) then return end

local entry = {kind = 'captain', team = team.name, link = 'removed'}
if args.digest then
  local link = {digest = args.digest, made_at = math.floor(now_ms() / 1000)}
  redis.call('HSET', keys.captains, args.team, cjson.encode(link))
  entry.link = had_link and 'replaced' or 'made'
else
  redis.call('HDEL', keys.captains, args.team)
end
note_in(keys.log, entry, args.author, LOG_OF_SEASON)
announce_changed(args.season, {})
