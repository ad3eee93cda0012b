#!lua
-- Give a restored pool new versions and a new revision, and queue the recount that scores it.
-- If its organiser's account was deleted while the backup ran, the operator takes it over.
--
-- keys  pool, members, consents, backlog, version
-- args  season_version
-- Returns nothing. Publishes nothing: the job does.
-- @include scoreline_predictions/scoring/backlog.lua
local organiser = redis.call('HGET', keys.pool, 'organiser')
if organiser ~= '' and redis.call('HEXISTS', keys.members, organiser) == 0 then
  redis.call('UNLINK', keys.consents)
  redis.call('HSET', keys.pool, 'organiser', '')
end
redis.call('HSET', keys.pool, SEASON_VERSION_FIELD, args.season_version)
-- The file may have read the AI's picks before it revised them.
redis.call('HDEL', keys.pool, 'automatic_basis')
new_revision()
queue_recount()
bump_version(keys.version)
