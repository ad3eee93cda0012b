#!lua
-- Set fields of those accounts that still exist.
--
-- keys  accounts
-- args  fields: for each account, name -> value; an empty value removes the field
for i, account in ipairs(keys.accounts) do
  if redis.call('EXISTS', account) == 1 then
    for name, value in pairs(args.fields[i]) do
      if value == '' then redis.call('HDEL', account, name) else redis.call('HSET', account, name, value) end
    end
  end
end
