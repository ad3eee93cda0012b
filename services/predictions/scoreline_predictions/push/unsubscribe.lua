#!lua flags=allow-oom
-- End a subscription, if the account still has it.
--
-- keys  push, push_owners
-- args  id
-- @include scoreline_predictions/accounts/subscriptions.lua
end_subscriptions(function(id) return id == args.id end)
