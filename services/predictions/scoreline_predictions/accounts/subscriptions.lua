-- An account's push subscriptions are a hash of JSON by id. One more hash says whose each id is.
-- Uses keys.push and keys.push_owners.

-- Ends those for which is_ended(id, subscription) holds, or all if it is nil. Returns the others.
local function end_subscriptions(is_ended)
  local left = {}
  local stored = redis.call('HGETALL', keys.push)
  for i = 1, #stored, 2 do
    local id, subscription = stored[i], cjson.decode(stored[i + 1])
    if not is_ended or is_ended(id, subscription) then
      redis.call('HDEL', keys.push, id)
      redis.call('HDEL', keys.push_owners, id)
    else
      left[id] = subscription
    end
  end
  return left
end
