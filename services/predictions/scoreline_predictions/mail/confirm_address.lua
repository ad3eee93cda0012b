#!lua
-- Make the address that is waiting the account's own.
--
-- keys  account, emails
-- args  id, seed (that the link was signed over), unsubscribe (a new code)
-- Returns the account's name and the address. Refuses: dead.
-- @include scoreline_predictions/accounts/email.lua
local name, email, seed =
  unpack(redis.call('HMGET', keys.account, 'name', 'new_email', 'confirm_seed'))
if seed ~= args.seed then refuse('dead') end

forget_email()
redis.call('HSET', keys.account, 'email', email, 'unsubscribe', args.unsubscribe)
redis.call('ZADD', keys.emails, 0, lookup_entry(email))
return {name, email}
