#!lua
-- Put a pool on the lists of accounts that are about to become its members.
--
-- keys  accounts, lists: one for each account
-- args  pool, most (the limit on an account's pools)
-- Returns for each: listed, gone, or crowded. A list also has pools that were left, so the caller
--   must count a crowded one.
local function list(account, pools)
  if redis.call('EXISTS', account) == 0 then return 'gone' end
  if redis.call('SCARD', pools) >= args.most then return 'crowded' end
  redis.call('SADD', pools, args.pool)
  return 'listed'
end

local outcomes = {}
for i, account in ipairs(keys.accounts) do outcomes[i] = list(account, keys.lists[i]) end
return outcomes
