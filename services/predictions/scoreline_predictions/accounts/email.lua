-- An account's confirmed address, and its entry in the lookup by address.
-- Uses keys.account, keys.emails and args.id.

local function lookup_entry(email)
  return string.lower(email) .. ' ' .. args.id
end

-- Also ends a change of address, and every reset link.
local function forget_email()
  local email = redis.call('HGET', keys.account, 'email')
  redis.call('HDEL', keys.account, 'new_email', 'confirm_seed')
  if not email then return end
  redis.call('ZREM', keys.emails, lookup_entry(email))
  redis.call('HDEL', keys.account, 'email', 'unsubscribe', 'unsubscribed')
  redis.call('HDEL', keys.account, 'reset_seed', 'reset', 'reset_until')
end
