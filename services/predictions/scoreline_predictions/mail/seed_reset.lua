#!lua
-- Give an account the seed of its mailed reset links, unless it has one.
--
-- keys  account
-- args  email (in lower case), seed
-- Returns the account's name, address and seed, or nil if the address is not the account's.
local name, email = unpack(redis.call('HMGET', keys.account, 'name', 'email'))
if not email or string.lower(email) ~= args.email then return nil end

redis.call('HSETNX', keys.account, 'reset_seed', args.seed)
return {name, email, redis.call('HGET', keys.account, 'reset_seed')}
