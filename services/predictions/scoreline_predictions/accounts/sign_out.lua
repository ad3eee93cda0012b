#!lua flags=allow-oom
-- End a token, and the push subscription that was made with it.
--
-- keys  tokens, push, push_owners
-- args  token (hashed)
-- @include scoreline_predictions/accounts/subscriptions.lua
redis.call('ZREM', keys.tokens, args.token)
end_subscriptions(function(_, subscription) return subscription.token == args.token end)
