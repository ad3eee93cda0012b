#!lua
-- Note when a program's key was used, unless it has just been revoked.
--
-- keys  program_keys
-- args  digest, now
local stored = redis.call('HGET', keys.program_keys, args.digest)
if not stored then return end

local key = cjson.decode(stored)
key.used_at = args.now
redis.call('HSET', keys.program_keys, args.digest, cjson.encode(key))
