-- The functions that library.lua calls, as lua/calls.rs has them. The library counts zones and counters from 0.
-- A function that gives nil stops the move.

local choosing = require("choosing")
local positions = require("position")
local Run = require("run")

local EVERY_CARD, PICKED_OUT = 0, 1

---@param book Book
---@param key string
---@return number?
local function find_column(book, key)
  return book.columns[key] or book.columns[(key:lower():gsub("[ _.()/-]", ""))]
end

---@param book Book
---@param key string
---@return number
local function column_of(book, key)
  return find_column(book, key) or error('the cards have no column "' .. key .. '"', 0)
end

---@param handle number
---@return number
local function piece_of(handle)
  local _, piece = Run.parts(handle)
  return piece > 0 and piece or error("this says what a card is, but not which copy", 0)
end

---@param value? Value
---@return number?, any
local function tagged(value)
  if value then return value.tag, value.value end
  return nil, nil
end

---@param engine table
---@param sitting Sitting
---@return fun(zone: number, set: number): number[] matching
local function add_sets(engine, sitting)
  --- Each has rows for its keys, but the one that a function has picked out is a list of pieces.
  local book, sets = sitting.book, { {} }

  function engine.set_where(within, key, value)
    local column, rows = column_of(book, key), {}
    -- `rank = "8"` and `name = 8` mean what they say.
    local retyped = type(value) == "number" and tostring(value) or value:find("^[%d.+-]+$") and tonumber(value)
    for _, row in ipairs(book.rows) do
      if retyped and row.cells[column] == retyped then value = retyped end
    end
    for number, row in ipairs(book.rows) do
      if row.cells[column] == value and (within == EVERY_CARD or sets[within][number]) then rows[number] = true end
    end
    sets[#sets + 1] = rows
    return #sets
  end

  function engine.set_of_cards(handles)
    for at, handle in ipairs(handles) do handles[at] = piece_of(handle) end
    sets[PICKED_OUT] = handles
    return PICKED_OUT
  end

  return function(zone, set)
    local position = sitting.run.position
    if set == EVERY_CARD then return position.zones[zone + 1] elseif set == PICKED_OUT then return sets[set] end
    local pieces, rows = {}, sets[set]
    for _, piece in ipairs(position.zones[zone + 1]) do
      if rows[position.rows[piece]] then pieces[#pieces + 1] = piece end
    end
    return pieces
  end
end

---@param engine table
---@param sitting Sitting
local function add_questions(engine, sitting)
  local book, matching = sitting.book, add_sets(engine, sitting)

  function engine.list(zone, set)
    local handles = {}
    for at, piece in ipairs(matching(zone, set or EVERY_CARD)) do handles[at] = sitting.run:handle(piece) end
    return handles
  end
  engine.candidates, engine.contents = engine.list, engine.list

  function engine.find(zone, set)
    local pieces = matching(zone, set or EVERY_CARD)
    if #pieces > 0 then sitting.run.position.shuffles[pieces[#pieces]] = 0 end
    return sitting.run:handle(pieces[#pieces])
  end
  engine.top = engine.find

  function engine.count(zone, set) return #matching(zone, set) end
  function engine.has(zone, set, count) return #matching(zone, set) >= count end
  function engine.has_column(key) return find_column(book, key) ~= nil end
  function engine.zone_of(card) return positions.find(sitting.run.position, piece_of(card)) - 1 end
  function engine.counter(counter) return tagged(sitting.run.position.counters[counter + 1]) end
  function engine.turn() return positions.shallow(sitting.run.position.turn) end
  function engine.seat_mark(seat) return sitting.names[seat] end

  function engine.cell(card, key)
    return positions.PLAIN, book.rows[Run.parts(card)].cells[column_of(book, key)] or nil
  end

  function engine.zone_named(name, seat)
    local zone = sitting.zone_named(name, seat)
    return zone and zone - 1
  end

  function engine.card_counter(card, counter)
    local position, _, piece = sitting.run.position, Run.parts(card)
    return tagged(position.marks[positions.mark_key(piece, counter + 1)] or position.counters[counter + 1])
  end

  function engine.choose_card(asking, zone, set)
    return tagged(choosing.card(sitting.run, asking, matching(zone, set), zone + 1))
  end

  function engine.choose_item(asking, tags, items) return tagged(choosing.item(sitting.run, asking, tags, items)) end
end

---@param engine table
---@param sitting Sitting
local function add_changes(engine, sitting)
  function engine.deal(from, to, count) return sitting.run:handle(sitting.run:deal(from + 1, to + 1, count)) end
  function engine.give_turn(seat) return engine.share_turn({ seat }) end
  function engine.finish(winners) sitting.run:finish(winners) end
  function engine.refuse(rule, words) sitting.run:refuse(rule, words) end
  function engine.say(words) table.insert(sitting.run.remarks, { words = words }) end

  function engine.put(card, zone, is_bottom)
    sitting.run:put(piece_of(card), zone + 1, is_bottom)
    return true
  end

  function engine.shuffle(zone)
    sitting.run:shuffle(zone + 1)
    return true
  end

  function engine.show(cards, seat)
    for at, card in ipairs(cards) do cards[at] = piece_of(card) end
    sitting.run:show(cards, seat)
    return true
  end

  function engine.set_counter(counter, tag, value)
    sitting.run.position.counters[counter + 1] = Run.lasting(tag, value)
    return true
  end

  function engine.set_card_counter(card, counter, tag, value)
    local position, mark = sitting.run.position, Run.lasting(tag, value)
    local start = position.counters[counter + 1]
    local is_start = start.tag == mark.tag and start.value == mark.value
    position.marks[positions.mark_key(piece_of(card), counter + 1)] = not is_start and mark or nil
    return true
  end

  function engine.share_turn(seats)
    local run, turn = sitting.run, {}
    for seat = 1, #sitting.names do turn[#turn + 1] = positions.index_of(seats, seat) and seat or nil end
    run.position.turn = #turn > 0 and turn or error("the turn goes to nobody", 0)
    if not run.position.is_set_up then run.mover = turn[1] end
    return true
  end

  function engine.roll(sides)
    local run = sitting.run
    local face = run:random(sides)
    table.insert(run.said, { seat = run.mover, word = "rolls", label = tostring(face) })
    return face
  end
end

---@param sitting Sitting
---@return table<string, function>
return function(sitting)
  local engine = {}
  add_questions(engine, sitting)
  add_changes(engine, sitting)

  -- MoonSharp cannot throw a table, so there the library takes its own halt for a failure.
  function engine.failed(message)
    local run = sitting.run
    if not run then
      sitting.failure = sitting.failure or message
    elseif not (run.question or run.breach or run.position.winners) then
      run.failure = run.failure or message
    end
  end

  function engine.unknown(what, name) error(what .. ' has no "' .. name .. '"', 0) end
  return engine
end
