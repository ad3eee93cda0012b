#!lua
-- Give an account a subscription. It takes the place of the token's earlier one, is taken from any
-- other account, and at the limit ends the one that was renewed longest ago.
--
-- keys  tokens, push, push_owners; former: the `push` of args.former
-- args  account, token (hashed), id, subscription (JSON), most; former: whose the id was, or ''
-- Returns nil, having written nothing, if the id is no longer args.former's. Refuses: signed-out.
-- @include scoreline_predictions/accounts/subscriptions.lua
if not redis.call('ZSCORE', keys.tokens, args.token) then refuse('signed-out') end
if (redis.call('HGET', keys.push_owners, args.id) or '') ~= args.former then return nil end

redis.call('HDEL', keys.former, args.id)
local others = end_subscriptions(function(_, other) return other.token == args.token end)
local count, oldest = 0, nil
for id, other in pairs(others) do
  count = count + 1
  if not oldest or other.renewed_at < others[oldest].renewed_at then oldest = id end
end
if count >= args.most then end_subscriptions(function(id) return id == oldest end) end

redis.call('HSET', keys.push, args.id, args.subscription)
redis.call('HSET', keys.push_owners, args.id, args.account)
return 1
