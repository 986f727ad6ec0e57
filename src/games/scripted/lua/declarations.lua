-- What a script calls while it is read: seats, zones, counters, rules and moves. It fills in an outline.

---@type table<string, any> The script's globals.
local env = ...

local MOST_DECLARED = 100
local TAKEN = { "seats", "turn", "cards", "box", "house", "number", "next", "previous", "choose", "move_to", "show" }

local outline = {
  zones = { { name = "box", seen_by = "all" } }, counters = {}, rules = {}, house_rules = {}, moves = {}, bots = {},
  is_read = false,
}

---@param is_right any
---@param message string
local function expect(is_right, message)
  if not is_right then error(message, 0) end
end

---@param list any[]
local function holds(list, wanted)
  for _, item in ipairs(list) do
    if item == wanted then return true end
  end
  return false
end

--- `allowed` gives each key its type, or a list of its values.
---@param what string
---@param given any
---@param allowed table<string, string|string[]>
---@return table
local function settings(what, given, allowed)
  expect(given == nil or type(given) == "table" and not getmetatable(given), what .. " takes its settings in { }")
  local kept = {}
  for key, value in env.pairs(given or {}) do
    local kinds = allowed[key]
    if not kinds then
      local known = {}
      for name in env.pairs(allowed) do known[#known + 1] = name end
      expect(false, what .. ' has no setting "' .. tostring(key) .. '"; choose from: ' .. table.concat(known, ", "))
    elseif type(kinds) == "table" then
      expect(holds(kinds, value), key .. ' must be "' .. table.concat(kinds, '" or "') .. '"')
    else
      expect(kinds:find(type(value), 1, true), key .. " must be a " .. kinds)
    end
    kept[key] = value
  end
  return kept
end

---@param list table[]
---@param what string
---@param name any
---@param entry table
local function add(list, what, name, entry)
  expect(type(name) == "string" and #name <= 40 and name:find("%S"), what .. " needs a short name in quotes")
  expect(#list < MOST_DECLARED, "a script may declare " .. what .. " 100 times at most")
  for _, other in ipairs(list) do
    expect(other.name:lower() ~= name:lower() or other.per ~= entry.per, what .. ' "' .. name .. '" is there already')
  end
  entry.name = name
  list[#list + 1] = entry
end

--- Zones and counters are read as `game.name` or `seat.name`, so they share their names.
---@param list table[]
---@param others table[]
local function add_field(list, others, what, name, entry)
  add(list, what, name, entry)
  expect(name:find("^[%a_][%w_]*$"), "the name of a " .. what .. " has only letters, digits and _")
  expect(not holds(TAKEN, name), 'the name "' .. name .. '" is taken; choose another')
  for _, other in ipairs(others) do
    expect(other.name ~= name or other.per ~= entry.per, 'a zone and a counter are both named "' .. name .. '"')
  end
end

local declare = {}

function declare.title(name)
  expect(type(name) == "string" and name:find("^[^%c#]*$") and name:find("%S"), 'write it like title("Hearts")')
  outline.title = name
end

function declare.seats(fewest, most)
  local counts = { 1, 2, 3, 4, 5, 6, 7, 8 }
  most = most or fewest
  expect(holds(counts, fewest) and holds(counts, most) and fewest <= most, "a game has 1 to 8 seats: seats(2, 4)")
  outline.fewest, outline.most = fewest, most
end

function declare.zone(name, given)
  local zone = settings("zone", given, { per = { "seat" }, seen_by = { "all", "owner", "nobody" } })
  zone.seen_by = zone.seen_by or "all"
  expect(zone.per or zone.seen_by ~= "owner", 'a zone that its owner sees needs per = "seat"')
  add_field(outline.zones, outline.counters, "zone", name, zone)
end

function declare.counter(name, given)
  local allowed = { per = { "seat", "card" }, start = "number, string or boolean", wins = { "highest", "lowest" } }
  local counter = settings("counter", given, allowed)
  if counter.start == nil then counter.start = 0 end
  expect(not counter.wins or counter.per == "seat", 'the counter that wins needs per = "seat"')
  for _, other in ipairs(outline.counters) do
    expect(not (other.wins and counter.wins), "only one counter can decide who wins")
  end
  add_field(outline.counters, outline.zones, "counter", name, counter)
end

function declare.rule(number, words)
  expect(type(words) == "string", 'write it like rule("R1", "follow suit if you can")')
  add(outline.rules, "rule", type(number) == "number" and tostring(number) or number, { words = words })
end

function declare.house_rule(name, values, meaning)
  local is_whole = type(values) == "table" and #values == 2 and values[1] ~= values[2] and type(meaning) == "string"
  expect(is_whole, 'write it like house_rule("hand", { "five", "seven" }, "each player is dealt seven cards")')
  for _, word in ipairs({ name or "", values[1], values[2] }) do
    local is_plain = type(word) == "string" and word:find("^[%l%d][%l%d_-]*$")
    expect(is_plain, "a house rule's name and values are in quotes, and have only small letters, digits, - and _")
  end
  expect(#outline.house_rules < 32, "a game has 32 house rules at most")
  add(outline.house_rules, "house_rule", name, { usual = values[1], other = values[2], meaning = meaning })
end

function declare.decks(given)
  local decks = settings("decks", given, { size = "number", check = "function" })
  local size = decks.size or 0
  expect(size >= 1 and size <= 500 and size % 1 == 0, "decks needs a size from 1 to 500")
  outline.decks = decks
end

for _, name in ipairs({ "setup", "after_move" }) do
  declare[name] = function(action)
    expect(type(action) == "function", "write it like " .. name .. "(function() ... end)")
    expect(not outline[name], name .. " is there already")
    outline[name] = action
  end
end

function declare.move(verb, given)
  local move = settings("move", given, {
    choose = "string or function", where = "string, table or function", secret = "boolean", check = "function",
    effect = "function",
  })
  add(outline.moves, "move", verb, move)
  local is_plain = not verb:find('[%c,:#"]') and not verb:find("^ ") and not verb:find(" $") and not verb:find("  ")
  expect(is_plain and verb:lower() ~= "concedes", 'name a move by what a player does, like "plays" or "ends turn"')
  expect(move.effect, 'the move "' .. verb .. '" needs an effect')
  if type(move.choose) ~= "string" then return end
  for _, zone in ipairs(outline.zones) do
    if zone.name == move.choose then return end
  end
  expect(false, 'there is no zone "' .. move.choose .. '"; declare it above this move')
end

function declare.bot(name, rate)
  expect(type(rate) == "function", 'write it like bot("keen", function(seat, verb, choice) return 1 end)')
  add(outline.bots, "bot", name, { rate = rate })
  expect(name:find("^[%w_-]*$"), "a bot's name has only letters, digits, - and _")
  expect(not holds({ "random", "search" }, name:lower()), 'every game has a bot "' .. name .. '"; rename yours')
end

for name, declaration in pairs(declare) do
  env[name] = function(...)
    expect(not outline.is_read, name .. "() belongs at the top of the script, outside any function")
    declaration(...)
  end
end

return outline, settings
