#!lua
-- Note the address that an account wants, to be confirmed; or with none, remove its address.
-- Asking for the address that it has only calls off a change.
--
-- keys  account, emails
-- args  id, email, seed (for the confirming links)
--       checked: the hash that the password matched, if one was given
--       may_add: whether a first address needs no password
-- Refuses: gone, needs-password.
-- @include scoreline_predictions/accounts/email.lua
local password, email, pending =
  unpack(redis.call('HMGET', keys.account, 'password', 'email', 'new_email'))
if not password then refuse('gone') end

if email == args.email then
  redis.call('HDEL', keys.account, 'new_email', 'confirm_seed')
elseif args.email and pending == args.email then
  redis.call('HSETNX', keys.account, 'confirm_seed', args.seed)
elseif password ~= args.checked and (email or args.email and not args.may_add) then
  refuse('needs-password')
elseif args.email then
  redis.call('HSET', keys.account, 'new_email', args.email, 'confirm_seed', args.seed)
else
  forget_email()
end
