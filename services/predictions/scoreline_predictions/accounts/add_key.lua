#!lua
-- Store a program's key. A new password or a dismissal removes keys, so one that was being made
-- at that moment must not slip in behind it.
--
-- keys  program_keys, tokens, seasons: the owner's
-- args  record (JSON), token (the caller's, hashed; nil for the operator), most
-- Refuses: signed-out, dismissed, name-taken, full.
local new = cjson.decode(args.record)
if args.token then
  if not redis.call('ZSCORE', keys.tokens, args.token) then refuse('signed-out') end
  if new.season and redis.call('HEXISTS', keys.seasons, new.uid) == 0 then refuse('dismissed') end
end
local others = redis.call('HVALS', keys.program_keys)
for _, other in ipairs(others) do
  if cjson.decode(other).name == new.name then refuse('name-taken') end
end
if #others >= args.most then refuse('full') end

redis.call('HSET', keys.program_keys, new.digest, args.record)
