-- Moves the cards until the table matches a position. It looks again after each pass, so a card that goes astray is
-- fetched, and nothing is ever destroyed.

local plan_errands = require("errands")
local positions = require("position")
local survey = require("survey")
local talk = require("talk")

---@alias Task {places: table<number, Place>, zones: number[][], shuffled: number?, is_pause: boolean?}

---@class Dealer
---@field places Places
---@field rows number[] By piece.
---@field laid table<number, Place> Where each piece was last put.
---@field strays Point[] Where players have put down cards that are in play.
---@field taken table<table, Place> Where the cards come from that players have picked up since it last looked.
---@field unjudged table<table, boolean> Cards that players have put down, and that must stay there for now.
---@field tasks Task[]
---@field is_working? boolean
local Dealer = {}
Dealer.__index = Dealer

local referee = self
local MOST_PASSES, SETTLING_FRAMES, LONGEST_WAIT, PAUSE = 4, 25, 5, 1.5

---@param places Places
---@param rows number[]
---@return Dealer
function Dealer.new(places, rows)
  local dealer = { places = places, rows = rows, laid = {}, strays = {}, taken = {}, unjudged = {}, tasks = {} }
  return setmetatable(dealer, Dealer)
end

---@param objects table[]
---@param go_on function
local function when_still(objects, go_on)
  Wait.condition(go_on, function()
    for _, object in ipairs(objects) do
      if not object.isDestroyed() and (object.spawning or object.isSmoothMoving()) then return false end
    end
    return true
  end, LONGEST_WAIT, go_on)
end

--- Gives each errand an object of its own. A deck is gone once it is down to one card.
---@param errands Errands
---@return table<Errand, table> objects, table[] all
local function take_out(errands)
  local objects, all, left = {}, {}, {}
  for _, errand in ipairs(errands.list) do
    local heap = errand.heap
    local deck, count = heap.object, left[heap] or #heap.rows
    objects[errand] = deck
    if errand.index and count > 1 then
      -- Each at its own height, or they would form a deck.
      local above = { heap.x, deck.getPosition().y + 1 + (#heap.rows - count) * 0.15, heap.z }
      objects[errand] = deck.takeObject({ index = errand.index - 1, position = above, smooth = false })
      left[heap], heap.object = count - 1, count == 2 and deck.remainder or deck
      all[#all + 1] = heap.object
    end
    all[#all + 1] = objects[errand]
  end
  return objects, all
end

--- Gives what lies at the place afterwards.
---@param object table
---@param errand Errand
---@param base? table What lies there now.
---@param is_beneath boolean
---@return table
local function put(object, errand, base, is_beneath)
  local place, from = errand.place, errand.heap.place
  local is_from_hand = from ~= nil and from.colour ~= nil
  if place.colour then
    if is_from_hand then object.setRotation({ 0, place.turn + 180, 180 }) end
    object.deal(1, place.colour)
    return object
  end
  object.setRotation({ 0, place.turn + 180, place.is_open and 0 or 180 })
  if not base then
    object.setPosition({ place.x, referee.getPosition().y + 0.5, place.z })
    return object
  end
  -- A card joins the end of a deck that it is nearer to.
  object.setPosition({ place.x, base.getPosition().y + (is_beneath and -0.1 or 1), place.z })
  if base.type == "Card" and object.type == "Deck" then return object.putObject(base) end
  return base.putObject(object)
end

---@param errands Errands
---@param objects table<Errand, table>
---@return table[] moved
local function deliver(errands, objects)
  local piles, moved, ranks = {}, {}, {}
  for place, heap in next, errands.bases do piles[place] = heap.object end
  local function is_beneath(errand) return errand.order < (errands.lowest[errand.place] or 0) end
  for at, errand in ipairs(errands.list) do
    ranks[errand] = (is_beneath(errand) and -errand.order or math.min(errand.order, 1e4)) * 1e4 + at
  end
  table.sort(errands.list, function(one, other) return ranks[one] < ranks[other] end)
  for _, errand in ipairs(errands.list) do
    local object, base = objects[errand], piles[errand.place]
    if not object.isDestroyed() and not object.held_by_color then
      piles[errand.place] = put(object, errand, base and not base.isDestroyed() and base or nil, is_beneath(errand))
      moved[#moved + 1] = piles[errand.place]
    end
  end
  return moved
end

--- After an error, the next move or Tidy starts the dealer again.
---@param step function
---@return function
function Dealer:guarded(step)
  return function()
    local is_done, fault = pcall(step)
    if is_done then return end
    self:stop()
    log(fault)
    talk.announce("The referee could not move the cards. Click Tidy to try again.")
  end
end

---@param task Task
---@return Errands
function Dealer:plan(task)
  local wants, book = {}, self.places.sitting.book
  for zone = positions.BOX + 1, #task.zones do
    for order, piece in ipairs(task.zones[zone]) do
      local row, place, from = self.rows[piece], task.places[piece], self.laid[piece]
      if not book.rows[row].is_piece then
        wants[#wants + 1] = { row = row, place = place, order = order, from = from ~= place and from or nil }
      end
    end
  end
  local function is_busy(object)
    return self.unjudged[object] or not object.isDestroyed() and object.held_by_color ~= nil
  end
  local taken = {}
  for object, place in next, self.taken do taken[object] = is_busy(object) and place or nil end
  self.laid, self.taken = positions.shallow(task.places), taken
  return plan_errands(wants, survey.heaps(self.places), {
    box = self.places.slots[positions.BOX][1],
    strays = self.strays,
    only_from = task.shuffled and self.places.slots[task.shuffled][1],
    is_busy = is_busy,
  })
end

---@param task Task
---@param errands Errands Of the last pass.
function Dealer:finish(task, errands)
  local heap = task.shuffled and errands.bases[self.places.slots[task.shuffled][1]]
  if heap and #heap.rows > 1 then heap.object.shuffle() end
  if #self.tasks == 0 and not next(self.unjudged) then self.strays = {} end
  if #self.tasks == 0 and errands.missing > 0 then
    local cards = errands.missing == 1 and "1 card" or errands.missing .. " cards"
    talk.announce("The referee lacks " .. cards .. ". Put all cards on the table, out of any bag, and click Tidy.")
  end
  Wait.time(self:guarded(function() self:work() end), task.is_pause and PAUSE or 0.1)
end

---@param task Task
---@param pass number
function Dealer:pass(task, pass)
  if not self.is_working then return end
  local errands = self:plan(task)
  if #errands.list == 0 or pass > MOST_PASSES then return self:finish(task, errands) end
  local objects, all = take_out(errands)
  local function go_on()
    -- A later move has overtaken all but a stage.
    if task.shuffled or task.is_pause or #self.tasks == 0 then self:pass(task, pass + 1) else self:work() end
  end
  when_still(all, self:guarded(function()
    for _, object in ipairs(all) do self.taken[object] = nil end
    local moved = deliver(errands, objects)
    Wait.frames(function() when_still(moved, self:guarded(go_on)) end, SETTLING_FRAMES)
  end))
end

function Dealer:work()
  if #self.tasks > 0 then self:pass(table.remove(self.tasks, 1), 1) else self.is_working = false end
end

--- Shows each stage, and then the position. Of what was still to be shown, only the shuffles remain.
---@param stages Stage[]
---@param position Position
function Dealer:lay(stages, position)
  local tasks = {}
  for _, task in ipairs(self.tasks) do tasks[#tasks + 1] = task.shuffled and task or nil end
  for at = 1, #stages + 1 do
    local stage = stages[at] or { zones = position.zones }
    tasks[#tasks + 1] = {
      zones = stage.zones, places = self.places:of_pieces(stage.zones, position.marks), shuffled = stage.shuffled,
      is_pause = at <= #stages and not stage.shuffled,
    }
  end
  self.tasks = tasks
  if self.is_working then return end
  self.is_working = true
  Wait.frames(self:guarded(function() self:work() end), 1)
end

function Dealer:stop()
  self.tasks, self.is_working = {}, false
end

return Dealer
