#!lua
-- Make an account a season's secretary, or end that, and with it its keys to the season.
--
-- keys  account, seasons, program_keys (the account's), secretaries (the season's)
-- args  id, season, season_uid, appointed
-- Refuses: gone.
local name = redis.call('HGET', keys.account, 'name') or refuse('gone')

if args.appointed then
  redis.call('HSET', keys.seasons, args.season_uid, args.season)
  redis.call('HSET', keys.secretaries, args.id, name)
else
  redis.call('HDEL', keys.seasons, args.season_uid)
  redis.call('HDEL', keys.secretaries, args.id)
  for _, stored in ipairs(redis.call('HVALS', keys.program_keys)) do
    local key = cjson.decode(stored)
    if key.uid == args.season_uid then redis.call('HDEL', keys.program_keys, key.digest) end
  end
end
