-- What a script calls during play: `game`, seats, zones and cards. They hold no state: each passes its question on to
-- the engine, which answers nil when the move cannot go on. On the busy paths a lookup stands in for a call, even of
-- `type`, since calls are most of a simulation's time.

---@type table<string, function>, function, function, function
local engine, make_sandbox, make_declarations, watch_tables = ...

local PLAIN, SEAT, CARD, ZONE, REFUSED = 0, 1, 2, 3, 4
--- A handle is (card + 1) * STRIDE + (piece + 1), where either may be absent.
local STRIDE = 65536
local MOST_CARDS_KEPT = 4000
--- Keys that a script cannot spell.
local HALT, HANDLE, BLANK = {}, {}, {}
local type, error, next, xpcall = type, error, next, xpcall

local seats, seat_numbers, zone_numbers, card_counters, rule_words = {}, {}, {}, {}, {}
--- By card.
local handles_of = {}

local env = make_sandbox(function(object)
  return seat_numbers[object] or zone_numbers[object] or handles_of[object]
end)
local outline, settings = make_declarations(env)
local remember, first_changed = watch_tables()

---@return any never
local function halt()
  return error(HALT)
end

---@param message string
---@return any never
local function fail(message)
  return error(message, 0)
end

---@return string
local function sort_of(value)
  if seat_numbers[value] then return "a seat" elseif zone_numbers[value] then return "a zone" end
  return value == nil and "nil" or handles_of[value] and "a card" or "a " .. type(value)
end

---@param wanted string
---@return any never
local function misplaced(wanted, value)
  return fail(wanted .. " is needed here, not " .. sort_of(value))
end

---@return any never
local function no_colon()
  return fail("a call has a colon and not a dot, as in game.deck:shuffle()")
end

---@return number
local function count_of(count, usual)
  if count == nil then return usual end
  if type(count) ~= "number" or count % 1 ~= 0 then fail("a whole number is needed here, not " .. tostring(count)) end
  return count < 0 and 0 or count < STRIDE and count or STRIDE
end

local function joined(left, right)
  if left == nil or right == nil then fail("attempt to concatenate a nil value") end
  return tostring(left) .. tostring(right)
end

-- Cards ---------------------------------------------------------------------------------------------------------------

local Card, cells_meta, zones = {}, {}, {}

--- By card, the columns whose cells are empty.
local blanks = setmetatable({}, { __index = function(blanks, card)
  blanks[card] = {}
  return blanks[card]
end })

--- Each card keeps the cells that have been read behind its own metatable, so that reading one again calls nothing.
local cards_made = 0
local cards = setmetatable({}, { __index = function(cards, handle)
  local blank = handle >= STRIDE and blanks[(handle - handle % STRIDE) / STRIDE]
  local cells = { [HANDLE] = handle, [BLANK] = blank, move_to = Card.move_to, show = Card.show }
  local card = setmetatable({}, {
    __index = setmetatable(cells, cells_meta),
    __newindex = Card.set, __eq = Card.is, __tostring = Card.text, __concat = joined,
  })
  cards[handle], handles_of[card], cards_made = card, handle, cards_made + 1
  return card
end })

---@param handles number[]
---@return table[]
local function cards_of(handles)
  for at = 1, #handles do handles[at] = cards[handles[at]] end
  return handles
end

---@return number, any
local function encode(value)
  if not value or value == true then return PLAIN, value end
  if seat_numbers[value] then return SEAT, seat_numbers[value] end
  local kind = type(value)
  if kind ~= "table" and kind ~= "function" then return PLAIN, value end
  if zone_numbers[value] then return ZONE, zone_numbers[value] end
  return CARD, handles_of[value] or misplaced("a number, text, a seat, a zone or a card", value)
end

local function decode(tag, value)
  if tag == PLAIN then return value elseif tag == CARD then return cards[value] end
  return tag and (tag == ZONE and zones or seats)[value] or halt()
end

function cells_meta.__index(cells, key)
  local handle, blank = cells[HANDLE], cells[BLANK]
  if blank and blank[key] then return nil end
  if card_counters[key] then return decode(engine.card_counter(handle, card_counters[key])) end
  if key == "zone" and not engine.has_column(key) then return zones[engine.zone_of(handle) or halt()] end
  local cell = decode(engine.cell(handle, tostring(key)))
  if blank then cells[key], blank[key] = cell, cell == nil or nil end
  return cell
end

function Card.set(card, key, value)
  local counter = card_counters[key]
  if not counter then fail('a card cannot be changed; declare counter("' .. tostring(key) .. '", { per = "card" })') end
  return engine.set_card_counter(handles_of[card], counter, encode(value)) or halt()
end

function Card.is(one, other)
  local piece, other_piece = handles_of[one] % STRIDE, handles_of[other] % STRIDE
  if piece == 0 or other_piece == 0 then return one.id == other.id end
  return piece == other_piece
end

function Card.text(card)
  return card.name
end

---@return number?
local function viewer(seat)
  return seat ~= nil and (seat_numbers[seat] or misplaced("a seat", seat)) or nil
end

function Card.move_to(card, zone, place)
  if place ~= nil and place ~= "bottom" and place ~= "top" then fail('a card goes on "top" or to the "bottom"') end
  local handle, to = handles_of[card] or no_colon(), zone_numbers[zone] or misplaced("a zone", zone)
  if not engine.put(handle, to, place == "bottom") then halt() end
end

function Card.show(card, seat)
  if not engine.show({ handles_of[card] or no_colon() }, viewer(seat)) then halt() end
end

-- Zones ---------------------------------------------------------------------------------------------------------------

local Zone, NUMBER = {}, {}

--- The engine's numbers for sets of cards, as a tree: by column, then by value, and so on.
local sets = { [NUMBER] = 0 }

--- A function is asked only about the cards that the zone could hold.
---@param zone number
---@return number
local function set_of(zone, filter)
  if filter == nil then return 0 end
  local kind, set = type(filter), sets
  if kind == "function" then
    local handles, kept = engine.candidates(zone) or halt(), {}
    for at = 1, #handles do
      if filter(cards[handles[at]]) then kept[#kept + 1] = handles[at] end
    end
    return engine.set_of_cards(kept) or halt()
  end
  if kind == "string" then
    filter = { name = filter }
  elseif handles_of[filter] then
    filter = { id = filter.id }
  elseif kind ~= "table" or seat_numbers[filter] or zone_numbers[filter] then
    fail('say which cards by a name, a function or columns like { suit = "Hearts" }, not by ' .. sort_of(filter))
  end
  for column, value in next, filter do
    local by_value = set[column]
    local narrower = by_value and by_value[value]
    if not narrower then
      if type(value) ~= "string" and type(value) ~= "number" then
        fail("a cell holds a number or text, not " .. sort_of(value))
      end
      narrower = { [NUMBER] = engine.set_where(set[NUMBER], tostring(column), value) or halt() }
      set[column] = by_value or {}
      set[column][value] = narrower
    end
    set = narrower
  end
  return set[NUMBER]
end

function Zone:count(filter)
  local zone = zone_numbers[self] or no_colon()
  return engine.count(zone, set_of(zone, filter)) or halt()
end

function Zone:has(filter, count)
  local zone = zone_numbers[self] or no_colon()
  local has = engine.has(zone, set_of(zone, filter), count == nil and 1 or count_of(count))
  if has == nil then halt() end
  return has
end

function Zone:cards(filter)
  local zone = zone_numbers[self] or no_colon()
  return cards_of(engine.list(zone, set_of(zone, filter)) or halt())
end

function Zone:find(filter)
  local zone = zone_numbers[self] or no_colon()
  local handle = engine.find(zone, set_of(zone, filter)) or halt()
  return handle > 0 and cards[handle] or nil
end

function Zone:top()
  local handle = engine.top(zone_numbers[self] or no_colon()) or halt()
  return handle > 0 and cards[handle] or nil
end

function Zone:sum(column)
  local handles, sum = engine.contents(zone_numbers[self] or no_colon()) or halt(), 0
  for at = 1, #handles do sum = sum + (cards[handles[at]][column] or 0) end
  return sum
end

function Zone:deal(to, count)
  local from = zone_numbers[self] or no_colon()
  local zone = zone_numbers[to] or fail("say where the cards go and then how many, as in game.deck:deal(seat.hand, 5)")
  local handle = engine.deal(from, zone, count_of(count, STRIDE)) or halt()
  return handle > 0 and cards[handle] or nil
end

function Zone:shuffle()
  if not engine.shuffle(zone_numbers[self] or no_colon()) then halt() end
end

function Zone:show(seat)
  local handles = engine.list(zone_numbers[self] or no_colon(), 0) or halt()
  if not engine.show(handles, viewer(seat)) then halt() end
end

-- Seats and the game --------------------------------------------------------------------------------------------------

local CHOOSE_SETTINGS = {
  word = "string", where = "string, table or function", optional = "boolean", secret = "boolean",
}

---@param how {word: string?, where: any, optional: boolean?, secret: boolean?}
local function choose(seat, options, how)
  local asked = { seat = seat_numbers[seat] }
  asked.word, asked.optional, asked.secret = how.word, how.optional, how.secret
  local zone = zone_numbers[options]
  if zone then return decode(engine.choose_card(asked, zone, set_of(zone, how.where))) end
  if type(options) ~= "table" or getmetatable(options) then misplaced("a zone or a list", options) end
  if how.where ~= nil and type(how.where) ~= "function" then fail("for a list, where must be a function") end
  local tags, values = {}, {}
  for _, option in ipairs(options) do
    if not how.where or how.where(option) then tags[#tags + 1], values[#tags + 1] = encode(option) end
  end
  return decode(engine.choose_item(asked, tags, values))
end

---@param list any[]
local function copy_of(list)
  local copy = {}
  for at = 1, #list do copy[at] = list[at] end
  return copy
end

--- One seat or a list of them, as their numbers.
---@return number[]
local function numbers_of(given)
  local numbers = {}
  if type(given) ~= "table" or getmetatable(given) then given = { given or false } end
  for at, seat in ipairs(given) do
    numbers[at] = seat_numbers[seat] or fail("a seat or a list of seats is needed here, not " .. sort_of(seat or nil))
  end
  return numbers
end

--- The counters that have been read or set are kept as fields, until the engine says that they have changed.
---@type {fields: table, counters: table<string, number>}[]
local keepers = {}

local function forget_counters()
  for at = 1, #keepers do
    local fields = keepers[at].fields
    for name in next, keepers[at].counters do fields[name] = nil end
  end
end

--- A table with fixed `fields`, and `counters` by the engine's numbers. Any other key is a slip.
---@param what string
---@param fields table
---@param counters table<string, number>
---@param computed table<string, function>
local function object(what, fields, counters, computed)
  local function unknown(key)
    local known = {}
    for _, names in ipairs({ fields, counters, computed }) do
      for name in env.pairs(names) do known[#known + 1] = name end
    end
    return engine.unknown(what, tostring(key), known) or halt()
  end
  local kept = setmetatable({}, { __index = function(kept, key)
    local counter = counters[key]
    if not counter then return (computed[key] or unknown)(key) end
    local value = decode(engine.counter(counter))
    kept[key] = value
    return value
  end })
  if next(counters) then keepers[#keepers + 1] = { fields = kept, counters = counters } end
  local meta = {
    __index = kept,
    __newindex = function(_, key, value)
      local counter = counters[key]
      if counter then
        local tag, encoded = encode(value)
        -- Of a card, the engine keeps only the row.
        if not engine.set_counter(counter, tag, encoded) then halt() end
        if tag == CARD then kept[key] = nil else kept[key] = value end
        return
      end
      if key == "turn" and computed.turn then
        local seat = seat_numbers[value]
        return (seat and engine.give_turn(seat) or not seat and engine.share_turn(numbers_of(value))) or halt()
      end
      if fields[key] == nil and not computed[key] then unknown(key) end
      fail(key .. " cannot be set; only a counter or game.turn can")
    end,
  }
  for key, value in next, fields do kept[key] = value end
  return setmetatable({}, meta), meta
end

local function turn()
  local numbers = engine.turn()
  for at = 1, #numbers do numbers[at] = seats[numbers[at]] end
  return #numbers == 1 and numbers[1] or numbers
end

--- Whether nobody hears why a move is refused; and then, whether it was.
local is_quiet, is_refused = false, false

function env.roll(sides)
  return engine.roll(count_of(sides, 6)) or halt()
end

function env.refuse(rule, words)
  words = words or rule_words[rule]
  if not words then fail('write refuse("R1", "why not"), or declare rule("R1", "why not") and write refuse("R1")') end
  if is_quiet then
    is_refused = true
  else
    engine.refuse(tostring(rule), tostring(words))
  end
  error(HALT)
end

function env.finish(...)
  engine.finish(select("#", ...) > 0 and numbers_of(select("#", ...) > 1 and { ... } or (...) or {}) or nil)
  halt()
end

function env.say(...)
  if is_quiet then return end
  local words = {}
  for at = 1, select("#", ...) do words[at] = tostring((select(at, ...))) end
  if #words > 0 then engine.say(table.concat(words, " ")) end
end
env.print = env.say

-- The engine has the rest of its functions only once the seats are taken.
setmetatable(engine, { __index = function() fail("this can be used only inside setup, a move or a bot") end })

setmetatable(env, { __index = function(_, name)
  if name == "game" then fail("game can be used only inside a function, such as setup or an effect") end
  local known = {}
  for key in next, env do known[#known + 1] = key end
  table.sort(known)
  return engine.unknown("the script", tostring(name), known) or halt()
end })

-- What the engine calls -----------------------------------------------------------------------------------------------

--- Each takes a seat, a choice and a word.
local actions = {}

--- Gives the engine a number to call an action by.
---@param holder table
---@param key string
---@param wrap fun(action: any): function
local function enlist(holder, key, wrap)
  if holder[key] == nil then return end
  actions[#actions + 1] = wrap(holder[key])
  holder[key .. "_number"] = #actions
end

local function for_its_effect(action)
  return function(seat, choice) action(seat, choice) end
end

local function as_check(check)
  return function(seat, choice)
    local result = check(seat, choice)
    if result ~= nil and (result == false or type(result) == "string") then
      fail('a check forbids a move by calling refuse("R1", "why not"), and not by what it returns')
    end
  end
end

local function finish_reading()
  outline.is_read = true
  for _, rule in ipairs(outline.rules) do
    rule_words[rule.name], rule_words[tonumber(rule.name) or rule.name] = rule.words, rule.words
  end
  enlist(outline, "setup", for_its_effect)
  enlist(outline, "after_move", for_its_effect)
  for _, move in ipairs(outline.moves) do
    enlist(move, "check", as_check)
    enlist(move, "effect", for_its_effect)
    if type(move.choose) == "string" and not move.where then
      move.zone = move.choose
    else
      enlist(move, "choose", function(source)
        return function(seat)
          local options = type(source) == "function" and source(seat) or zones[engine.zone_named(source, seat.number)]
          return choose(seat, options or {}, move)
        end
      end)
    end
  end
  for _, bot in ipairs(outline.bots) do
    enlist(bot, "rate", function(rate)
      return function(seat, choice, word)
        local rating = rate(seat, word, choice) or 0
        return type(rating) == "number" and rating or fail("a bot rates a move with a number, not " .. sort_of(rating))
      end
    end)
  end
  enlist(outline.decks or {}, "check", function(check)
    return function() as_check(check)(zones[0]) end
  end)
  return outline
end

--- Numbers the zones and counters as the engine does: in the order of their declarations, and then by seat.
---@param count number
---@param house table<string, string>
---@param rows_in_table number[]
local function sit(count, house, rows_in_table)
  local owners, metas = { [0] = { fields = {}, counters = {} } }, {}
  for number = 1, count do
    owners[number] = { fields = { number = number }, counters = {} }
    owners[number].fields.choose = function(seat, options, given)
      if not seat_numbers[seat] then no_colon() end
      return choose(seat, options, settings("choose", given, CHOOSE_SETTINGS))
    end
  end
  local zone_number, counter_number = 0, 0
  for _, declared in ipairs(outline.zones) do
    for owner = declared.per and 1 or 0, declared.per and count or 0 do
      local fields = { name = declared.name }
      for name, method in next, Zone do fields[name] = method end
      local zone, meta = object("a zone", fields, {}, { owner = function() return seats[owner] end })
      local number = zone_number
      meta.__len = function() return engine.count(number, 0) or halt() end
      meta.__ipairs = function() return ipairs(zone:cards()) end
      meta.__tostring, meta.__concat = function() return declared.name end, joined
      zones[zone_number], zone_numbers[zone], owners[owner].fields[declared.name] = zone, zone_number, zone
      zone_number = zone_number + 1
    end
  end
  for _, declared in ipairs(outline.counters) do
    local is_each = declared.per == "seat"
    for owner = is_each and 1 or 0, is_each and count or 0 do
      local counters = declared.per == "card" and card_counters or owners[owner].counters
      counters[declared.name], counter_number = counter_number, counter_number + 1
    end
  end
  for number = 1, count do
    owners[number].fields.next, owners[number].fields.previous = false, false
    seats[number], metas[number] = object("a seat", owners[number].fields, owners[number].counters, {})
    seat_numbers[seats[number]] = number
  end
  for number, meta in ipairs(metas) do
    local mark = engine.seat_mark(number)
    meta.__index.next, meta.__index.previous = seats[number % count + 1], seats[(number - 2) % count + 1]
    meta.__tostring, meta.__concat = function() return mark end, joined
  end
  owners[0].fields.house = object("game.house", house, {}, {})
  env.game = object("game", owners[0].fields, owners[0].counters, {
    turn = turn,
    seats = function() return copy_of(seats) end,
    cards = function() return cards_of(copy_of(rows_in_table)) end,
  })
end

local function on_error(fault)
  if fault ~= HALT then engine.failed(tostring(fault)) end
  return HALT
end

--- Gives nothing if the action stopped short.
local function conclude(is_done, result)
  if is_done then return encode(result) elseif result ~= HALT then engine.failed(tostring(result)) end
end

local has_tables = false

--- The script gives its top level's locals.
---@param script function
local function read(script)
  local given = {}
  for name, value in next, env do given[name] = value end
  local function run()
    local locals = script()
    for _, variables in ipairs({ env, type(locals) == "table" and locals or nil }) do
      for name, value in next, variables do
        if type(value) == "table" and value ~= given[name] then
          has_tables = true
          remember(tostring(name), value)
        end
      end
    end
  end
  return conclude(xpcall(run, on_error)) and finish_reading()
end

---@param action number
---@param seat number
---@param is_unheard? boolean A refusal is then only the tag REFUSED.
---@param has_same_counters? boolean As the last call left them.
local function call(action, seat, tag, choice, word, is_unheard, has_same_counters)
  local changed = has_tables and first_changed()
  if changed then return engine.outlasts(changed) end
  if not has_same_counters then forget_counters() end
  if cards_made > MOST_CARDS_KEPT then
    for handle, card in next, cards do cards[handle], handles_of[card] = nil, nil end
    cards_made = 0
    forget_counters()
  end
  is_quiet, is_refused = is_unheard or false, false
  local is_done, result = xpcall(actions[action], on_error, seats[seat], decode(tag, choice), word)
  if is_refused then return REFUSED elseif is_done and result == nil then return PLAIN end
  return conclude(is_done, result)
end

return { env = env, sit = sit, read = read, call = call }
