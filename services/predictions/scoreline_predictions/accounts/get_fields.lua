#!lua flags=no-writes
-- Read the same fields of many accounts.
--
-- keys  accounts
-- args  names
-- Returns JSON, which is far quicker to read than nested replies: for each account, its values,
-- with null for one that is not set.
local found = {}
for i, account in ipairs(keys.accounts) do
  found[i] = redis.call('HMGET', account, unpack(args.names))
  for place, value in ipairs(found[i]) do found[i][place] = value or cjson.null end
end
return cjson.encode(found)
