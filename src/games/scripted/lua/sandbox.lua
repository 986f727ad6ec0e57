-- The part of Lua's own library that a script gets. Nothing in it reaches a file, loads code or catches an error, and
-- nothing can run for long without counting steps. Its orders are fixed, so that a seed gives the same game anywhere.

---@type fun(object: table): number? The library's order for its own objects.
local rank_of = ...

local LONGEST_LIST, MOST_PATTERN_STEPS = 1e6, 1e7
local next, type, error, getmetatable = next, type, error, getmetatable
local find, rep, sub, sort = string.find, string.rep, string.sub, table.sort

---@param message string
local function fail(message)
  error(message, 0)
end

---@param list any
local function expect_plain(list)
  if type(list) ~= "table" then fail("a list is needed here, and this is " .. type(list)) end
  if getmetatable(list) then fail("this is not a list; for the cards of a zone, write zone:cards()") end
  if #list > LONGEST_LIST then fail("a list is over the limit of 1,000,000 items") end
end

---@param key any
---@return string, string|number
local function order_of(key)
  local kind = type(key)
  if kind == "number" or kind == "string" then return kind, key end
  return kind, key == true and 1 or kind == "table" and rank_of(key) or 0
end

local function comes_first(one, other)
  local kind, value = order_of(one)
  local other_kind, other_value = order_of(other)
  if kind ~= other_kind then return kind < other_kind end
  return value < other_value
end

---@param map table
local function sorted_pairs(map)
  if type(map) == "table" and getmetatable(map) and getmetatable(map).__ipairs then return ipairs(map) end
  expect_plain(map)
  local keys, at = {}, 0
  for key in next, map do keys[#keys + 1] = key end
  sort(keys, comes_first)
  return function()
    repeat at = at + 1 until keys[at] == nil or map[keys[at]] ~= nil
    return keys[at], map[keys[at]]
  end
end

---@param map table
local function sorted_next(map, after)
  local is_due = after == nil
  for key, value in sorted_pairs(map) do
    if is_due then return key, value end
    is_due = key == after
  end
end

--- Keeps equal items in their order.
---@param list any[]
---@param is_less? fun(one: any, other: any): boolean
local function stable_sort(list, is_less)
  expect_plain(list)
  for last = 2, #list do
    local item, low, high = list[last], 1, last
    while low < high do
      local middle = (low + high - (low + high) % 2) / 2
      if is_less and is_less(item, list[middle]) or not is_less and item < list[middle] then
        high = middle
      else
        low = middle + 1
      end
    end
    for at = last, low + 1, -1 do list[at] = list[at - 1] end
    list[low] = item
  end
end

--- Matching counts no steps, so a pattern is refused if its worst case is too long.
---@param text string
---@param pattern string
local function expect_quick(text, pattern)
  local steps, repeats, at = #pattern * (sub(pattern, 1, 1) == "^" and 1 or #text + 1), 0, 1
  while at <= #pattern do
    local mark = sub(pattern, at, at)
    if mark == "%" then
      at = at + 1
      if find(sub(pattern, at, at), "[b%d]") then steps = steps * (#text + 1) end
    elseif mark == "?" then
      steps = steps * 2
    elseif mark == "*" or mark == "+" or mark == "-" then
      repeats = repeats + 1
      steps = steps * (#text + repeats) / repeats
    end
    at = at + 1
  end
  if steps > MOST_PATTERN_STEPS then fail("this pattern could take too long; cut the text into shorter pieces") end
end

-- Changed in place, since every string leads to this table.
for _, name in ipairs({ "find", "match", "gmatch", "gsub" }) do
  local search = string[name]
  rawset(string, name, function(text, pattern, third, fourth)
    if text and pattern then
      local is_plain = name == "find" and fourth
      expect_quick(tostring(text), is_plain and rep(" ", #tostring(pattern)) or tostring(pattern))
    end
    return search(text, pattern, third, fourth)
  end)
end
rawset(string, "rep", function(text, times, between)
  return rep(text, text == "" and (between or "") == "" and 0 or times, between)
end)
rawset(string, "dump", nil)

for _, name in ipairs({ "random", "randomseed" }) do
  rawset(math, name, function() fail("chance must be in the record: use roll(6) or zone:shuffle()") end)
end

---@param change function
local function on_plain_lists(change)
  return function(list, ...)
    expect_plain(list)
    return change(list, ...)
  end
end

return {
  assert = assert, error = error, ipairs = ipairs, select = select, tonumber = tonumber, tostring = tostring,
  type = type, math = math, string = string, next = sorted_next, pairs = sorted_pairs,
  table = {
    concat = table.concat, unpack = table.unpack, pack = table.pack, sort = stable_sort,
    insert = on_plain_lists(table.insert), remove = on_plain_lists(table.remove),
  },
}
