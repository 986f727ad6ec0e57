-- Where each zone's cards lie. Seats are found by their hand zones, so that it works on a maker's own table.

local game = require("game")
local positions = require("position")

--- A point on the table, and which way it faces, in degrees clockwise.
---@alias Spot {x: number, z: number, turn: number}

--- A hand, or the place of one card or one pile.
---@class Place
---@field x number
---@field z number
---@field turn number
---@field zone? number Of a hand, the first that lies there.
---@field is_open? boolean
---@field colour? string Of a hand.
---@field size? {x: number, z: number} Of a hand.
---@field next_to? Place For a card that lies beside this one.

---@class Places
---@field sitting Sitting
---@field all Place[] But for the hands.
---@field hands Place[] By seat.
---@field edges Spot[] Of all the table's seats.
---@field slots Place[][] By zone. The last takes all the cards that are left over.
local Places = {}
Places.__index = Places

local MIDDLE = { x = 0, z = 0, turn = 0 }
local HAND_SETBACK, USUAL_ROW = 4, 5
local WIDTH, DEPTH = math.max(3, game.room[1]), math.max(4, game.room[2])
local PILE_NAMES = { "box", "discard", "pile", "waste", "grave", "trash", "removed", "stack" }

--- So far to the right and ahead, as seen from `from`.
---@param from Spot|Place
---@param right number
---@param ahead number
---@return Spot
local function moved(from, right, ahead)
  local sin, cos = math.sin(math.rad(from.turn)), math.cos(math.rad(from.turn))
  return { x = from.x + right * cos + ahead * sin, z = from.z - right * sin + ahead * cos, turn = from.turn }
end

--- How far to the right and ahead of `from` a point is.
---@param from Spot|Place
---@param point Point
---@return number, number
function Places.offset(from, point)
  local sin, cos = math.sin(math.rad(from.turn)), math.cos(math.rad(from.turn))
  local x, z = point.x - from.x, point.z - from.z
  return x * cos - z * sin, x * sin + z * cos
end

---@alias Point {x: number, z: number}|Place

---@param one Point
---@param other Point
---@return number
function Places.distance(one, other)
  return math.sqrt((one.x - other.x) ^ 2 + (one.z - other.z) ^ 2)
end

--- The edge of the play area in front of a player.
---@param colour string
---@return Spot
function Places.edge(colour)
  local hand = Player[colour].getHandTransform()
  return moved({ x = hand.position.x, z = hand.position.z, turn = hand.rotation.y }, 0, HAND_SETBACK)
end

--- The colours that have a hand zone, clockwise from this one.
---@param first string
---@return string[]
function Places.colours(first)
  local colours, angles = {}, {}
  for _, colour in ipairs(Player.getColors()) do
    if colour ~= "Grey" and colour ~= "Black" and Player[colour].getHandCount() > 0 then
      local edge = Places.edge(colour)
      colours[#colours + 1] = colour
      angles[colour] = math.deg(math.atan2(edge.x, edge.z))
    end
  end
  local start = angles[first] or 0
  table.sort(colours, function(one, other) return (angles[one] - start) % 360 < (angles[other] - start) % 360 end)
  return colours
end

---@param zone {name: string, seen_by: string}
---@return boolean
local function is_row(zone)
  for _, word in ipairs(PILE_NAMES) do
    if zone.name:lower():find(word, 1, true) then return false end
  end
  return zone.seen_by == "all"
end

--- The first row of free spots on these lines, from their middles outwards.
---@param taken Point[]
---@param from Spot
---@param lines number[]
---@param reach number
---@param count number
---@return Spot[]?
local function free_row(taken, from, lines, reach, count)
  for _, ahead in ipairs(lines) do
    local blocked = {}
    for _, point in ipairs(taken) do
      local right, along = Places.offset(from, point)
      if math.abs(along - ahead) < DEPTH - 0.6 then
        local column = right / WIDTH
        blocked[math.floor(column + 0.15)], blocked[math.ceil(column - 0.15)] = true, true
      end
    end
    local last = math.floor(reach / WIDTH)
    for step = 0, 2 * last do
      local spots, first = {}, (step % 2 == 0 and -step / 2 or (step + 1) / 2) - math.floor(count / 2)
      for column = first, first + count - 1 do
        if blocked[column] or math.abs(column) > last then break end
        spots[#spots + 1] = moved(from, column * WIDTH, ahead)
      end
      if #spots == count then return spots end
    end
  end
  return nil
end

--- Rows of snap points go to the face-up rows in their order, and single ones to the discards.
---@param zones table[]
---@param edges Spot[]
---@return table<number, Spot[]>
local function on_snaps(zones, edges)
  local spots = {}
  for _, snaps in ipairs(game.snaps) do
    for seat = 1, snaps.is_each and #edges or 1 do
      for number, zone in ipairs(zones) do
        local is_discard = zone.seen_by == "all" and zone.name:lower():find("discard", 1, true)
        local fits = snaps.count > 1 and is_row(zone) or snaps.count == 1 and is_discard
        if fits and not spots[number] and zone.owner == (snaps.is_each and seat or nil) then
          spots[number] = {}
          for at = 0, snaps.count - 1 do
            local right, ahead = snaps.at[1] + at * snaps.step[1], snaps.at[2] + at * snaps.step[2]
            spots[number][at + 1] = moved(edges[zone.owner] or MIDDLE, right, ahead)
          end
          break
        end
      end
    end
  end
  return spots
end

---@param zones table[]
---@param edges Spot[]
---@return table<number, Spot[]>
local function spots_of(zones, edges)
  local spots, taken = on_snaps(zones, edges), positions.shallow(game.obstacles)
  local function take(row)
    for _, spot in ipairs(row or {}) do taken[#taken + 1] = spot end
    return row
  end
  for number = 1, #zones do take(spots[number]) end
  local own_lines, middle_lines = { 2.5, 3 + DEPTH, 3 + 2 * DEPTH }, { 0, -DEPTH, DEPTH }
  local all_lines = { 0, -DEPTH, DEPTH, -2 * DEPTH, 2 * DEPTH, -3 * DEPTH, 3 * DEPTH }
  -- Rows are the hardest to fit, and the box matters least.
  for _, wants_row in ipairs({ true, false }) do
    for at = 2, #zones + 1 do
      local number = (at - 1) % #zones + 1
      local zone, edge = zones[number], edges[zones[number].owner or 0]
      if not spots[number] and zone.seen_by ~= "owner" and is_row(zone) == wants_row then
        local lines = not edge and middle_lines or wants_row and { own_lines[2], own_lines[3] } or own_lines
        local reach, row = not edge and 18 or #edges > 6 and 7 or 10, nil
        for count = wants_row and math.max(USUAL_ROW, edge and 0 or #edges) or 1, 1, -1 do
          row = row or free_row(taken, edge or MIDDLE, lines, reach, count)
        end
        spots[number] = take(row or free_row(taken, MIDDLE, all_lines, 24, 1))
        -- A gap sets a row apart from the piles on its line.
        if row and #row > 1 then take({ moved(row[1], -WIDTH, 0), moved(row[#row], WIDTH, 0) }) end
      end
    end
  end
  return spots
end

--- Nil if the table has too little room.
---@param sitting Sitting
---@return Places?
function Places.new(sitting)
  local places, edges = setmetatable({ sitting = sitting, all = {}, hands = {}, slots = {} }, Places), {}
  for seat, colour in ipairs(sitting.names) do
    edges[seat] = Places.edge(colour)
    local hand, size = moved(edges[seat], 0, -HAND_SETBACK), Player[colour].getHandTransform().scale
    places.hands[seat] = { x = hand.x, z = hand.z, turn = hand.turn, colour = colour, size = size }
  end
  places.edges = {}
  for at, colour in ipairs(Places.colours(sitting.names[1])) do places.edges[at] = Places.edge(colour) end
  local spots = spots_of(sitting.zones, edges)
  for number, zone in ipairs(sitting.zones) do
    local hand = zone.seen_by == "owner" and places.hands[zone.owner] or nil
    if hand then hand.zone = hand.zone or number elseif not spots[number] then return nil end
    places.slots[number] = { hand }
    for at, spot in ipairs(spots[number] or {}) do places.slots[number][at] = places:add(spot, number) end
  end
  return places
end

---@param spot Spot
---@param zone number
---@return Place
function Places:add(spot, zone)
  local is_open = self.sitting.zones[zone].seen_by == "all"
  table.insert(self.all, { x = spot.x, z = spot.z, turn = spot.turn, zone = zone, is_open = is_open })
  return self.all[#self.all]
end

--- Each piece's place. A card whose counter `beside` is true lies half on the one before it.
---@param zones number[][]
---@param marks table<string, Value>
---@return table<number, Place>
function Places:of_pieces(zones, marks)
  local places, beside = {}, nil
  for _, counter in ipairs(self.sitting.card_counters) do
    if self.sitting.counters[counter].name == "beside" then beside = counter end
  end
  for zone, pieces in ipairs(zones) do
    local slots, used, place = self.slots[zone], 0, nil
    for _, piece in ipairs(pieces) do
      local mark = beside and place and #slots > 1 and marks[positions.mark_key(piece, beside)]
      if place and mark and mark.value == true then
        place.next_to = place.next_to or self:add(moved(place, WIDTH / 3, DEPTH / 2), zone)
        place = place.next_to
      else
        used = used < #slots and used + 1 or used
        place = slots[used]
      end
      places[piece] = place
    end
  end
  return places
end

--- Whether a point is nearer to this hand than to any other, an empty seat's included.
---@param hand Place
---@param point Point
---@return boolean
function Places:is_nearest_hand(hand, point)
  local own = Places.distance(moved(hand, 0, HAND_SETBACK), point)
  for _, edge in ipairs(self.edges) do
    if Places.distance(edge, point) < own - 0.01 then return false end
  end
  return true
end

--- The nearest place on the table within `reach`.
---@param point Point
---@param reach number
---@return Place?
function Places:near(point, reach)
  local nearest, x, z = nil, point.x, point.z
  reach = reach * reach
  for _, place in ipairs(self.all) do
    local square = (place.x - x) * (place.x - x) + (place.z - z) * (place.z - z)
    if square < reach then nearest, reach = place, square end
  end
  return nearest
end

--- The hand or the place that a player takes a card from, or puts one at.
---@param point Point
---@return Place?
function Places:at(point)
  for _, hand in ipairs(self.hands) do
    local right, ahead = Places.offset(hand, point)
    if math.abs(right) < hand.size.x / 2 + 1 and math.abs(ahead) < hand.size.z / 2 + 1 then return hand end
  end
  return self:near(point, WIDTH * 0.7)
end

return Places
