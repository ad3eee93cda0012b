#!lua flags=allow-oom
-- Start or stop the mail to an account's address.
--
-- keys  account
-- args  subscribed
-- Refuses: no-address.
if redis.call('HEXISTS', keys.account, 'email') == 0 then refuse('no-address') end

if args.subscribed then
  redis.call('HDEL', keys.account, 'unsubscribed')
else
  redis.call('HSET', keys.account, 'unsubscribed', 1)
end
