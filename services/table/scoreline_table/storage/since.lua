#!lua flags=no-writes
-- Which fixtures, or their live scores, have changed since a version, if nothing else has.
--
-- keys     those of SeasonKeys.for_scripts
-- args     since  a version
--          live   false to leave out those of which only the live score changed
-- returns  the present version and then the fixtures' ids; or nil if more may have changed
-- @include scoreline_table/storage/changed.lua

local version = current_version()
if version == args.since then return {version} end
local seen = moment_of_version(args.since)
if not seen or (moment_of(COMMIT) or 0) > seen then return nil end

local found = {version}
for _, thing in ipairs(redis.call('ZRANGEBYSCORE', keys.changed, '(' .. seen, '+inf')) do
  local live = args.live and thing:match('^live:(%d+)$') or nil
  found[#found + 1] = thing:match('^fixture:(%d+)$') or live
end
return found
