#!lua flags=allow-oom
-- Check that each entry is in the lookup by address exactly if its account has that address.
--
-- keys  emails; accounts: one for each entry
-- args  entries, ids (of their accounts), repair
-- Returns, for each that is wrong, the account's id and 1 if the entry was there, else 0.
local wrong = {}
for i, entry in ipairs(args.entries) do
  local email = redis.call('HGET', keys.accounts[i], 'email')
  local belongs = email and entry == string.lower(email) .. ' ' .. args.ids[i]
  local listed = redis.call('ZSCORE', keys.emails, entry) ~= false
  if belongs ~= listed then
    wrong[#wrong + 1] = {args.ids[i], listed and 1 or 0}
    if args.repair and listed then redis.call('ZREM', keys.emails, entry) end
    if args.repair and belongs then redis.call('ZADD', keys.emails, 0, entry) end
  end
end
return wrong
