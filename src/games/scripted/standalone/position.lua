-- All that lies on the table between two moves. It is plain data, so that it can be saved.

--- What a counter or a choice holds, tagged as library.lua tags it.
---@alias Value {tag: number, value: any}

---@class Position
---@field rows number[] By piece, which is one copy of a card.
---@field zones number[][] Pieces, from the bottom up. The first is the box.
---@field counters Value[]
---@field marks table<string, Value> Cards' counters, by `mark_key`.
---@field shuffles number[] By piece: those with the same number but 0 were shuffled together, and not seen since.
---@field turn number[]
---@field winners? number[] Set at the end.
---@field is_set_up boolean

local positions = { BOX = 1, PLAIN = 0, SEAT = 1, CARD = 2, ZONE = 3 }

---@generic T: table
---@param original T
---@return T
function positions.shallow(original)
  local copy = {}
  for key, value in next, original do copy[key] = value end
  return copy
end

---@param list any[]
---@return number?
function positions.index_of(list, wanted)
  for at = #list, 1, -1 do
    if list[at] == wanted then return at end
  end
  return nil
end

---@param zones number[][]
---@return number[][]
function positions.copy_zones(zones)
  local copy = {}
  for zone = 1, #zones do copy[zone] = { table.unpack(zones[zone]) } end
  return copy
end

---@param position Position
---@return Position
function positions.copy(position)
  local copy = positions.shallow(position)
  copy.zones, copy.shuffles = positions.copy_zones(position.zones), { table.unpack(position.shuffles) }
  copy.counters, copy.marks = { table.unpack(position.counters) }, positions.shallow(position.marks)
  return copy
end

--- With every card in the box, and each player's deck in its zone.
---@param sitting Sitting
---@param decks number[][] By seat, rows.
---@return Position
function positions.new(sitting, decks)
  local position = { rows = {}, zones = {}, counters = {}, marks = {}, shuffles = {}, turn = { 1 }, is_set_up = false }
  for zone = 1, #sitting.zones do position.zones[zone] = {} end
  for at, counter in ipairs(sitting.counters) do position.counters[at] = { tag = 0, value = counter.start } end
  local function add(row, zone)
    local piece = #position.rows + 1
    position.rows[piece], position.shuffles[piece] = row, 0
    table.insert(position.zones[zone], piece)
  end
  for at = #sitting.book.by_id, 1, -1 do
    local row = sitting.book.by_id[at]
    for _ = 1, sitting.book.rows[row].copies do add(row, positions.BOX) end
  end
  for seat, deck in ipairs(decks) do
    for _, row in ipairs(deck) do add(row, sitting.zone_named("deck", seat)) end
  end
  return position
end

--- The piece's zone, and its place there.
---@param position Position
---@param piece number
---@return number, number
function positions.find(position, piece)
  for zone = #position.zones, 1, -1 do
    local pieces = position.zones[zone]
    for at = #pieces, 1, -1 do
      if pieces[at] == piece then return zone, at end
    end
  end
  error("a card is in no zone", 0)
end

---@param piece number
---@param counter number
---@return string
function positions.mark_key(piece, counter)
  return piece .. "." .. counter
end

--- Gives the zone that it left.
---@param sitting Sitting
---@param position Position
---@param piece number
---@param to number
---@param is_bottom? boolean
---@param from? number If the piece is known to be that zone's top.
---@return number
function positions.move(sitting, position, piece, to, is_bottom, from)
  local at = from and #position.zones[from]
  if not from then from, at = positions.find(position, piece) end
  table.remove(position.zones[from], at)
  table.insert(position.zones[to], is_bottom and 1 or #position.zones[to] + 1, piece)
  position.shuffles[piece] = 0
  if sitting.zones[to].seen_by ~= "all" then
    for _, counter in ipairs(sitting.card_counters) do position.marks[positions.mark_key(piece, counter)] = nil end
  end
  return from
end

return positions
