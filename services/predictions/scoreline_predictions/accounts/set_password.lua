#!lua
-- Set a password. That ends every token, program's key and reset link, and adds one new token.
-- It also ends every push subscription, and calls off a change of address, which whoever had a
-- token may have begun.
--
-- keys  account, tokens, program_keys, push, push_owners
-- args  password (hashed), those of tokens.lua, and the proof: checked (the hash that the
--       old password matched), reset (hashed), or reset_seed (of a mailed link)
-- Returns when the token expires. Refuses: wrong.
-- @include scoreline_predictions/accounts/tokens.lua
-- @include scoreline_predictions/accounts/subscriptions.lua
local password, reset, reset_until, seed =
  unpack(redis.call('HMGET', keys.account, 'password', 'reset', 'reset_until', 'reset_seed'))
local by_reset = reset == args.reset and now_ms() < tonumber(reset_until)
if not (password == args.checked or by_reset or seed == args.reset_seed) then refuse('wrong') end

redis.call('HSET', keys.account, 'password', args.password)
redis.call('HDEL', keys.account, 'reset', 'reset_until', 'reset_seed', 'new_email', 'confirm_seed')
redis.call('DEL', keys.tokens, keys.program_keys)
end_subscriptions()
return add_token()
