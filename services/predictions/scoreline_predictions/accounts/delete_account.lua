#!lua
-- Delete an account that has left its pools, and free its name.
--
-- keys  names, emails, account, tokens, pools, seasons, program_keys, push, push_owners;
--       secretaries: those of each of its seasons
-- args  id
-- Returns its list of pools.
-- @include scoreline_predictions/accounts/email.lua
-- @include scoreline_predictions/accounts/subscriptions.lua
local key = redis.call('HGET', keys.account, 'key')
if not key then return {} end

local pools = redis.call('SMEMBERS', keys.pools)
forget_email()
end_subscriptions()
redis.call('HDEL', keys.names, key)
redis.call('DEL', keys.account, keys.tokens, keys.pools, keys.seasons, keys.program_keys)
for _, secretaries in ipairs(keys.secretaries) do redis.call('HDEL', secretaries, args.id) end
return pools
