-- A script with so many seats and its house rules. It makes a move as lua/machine.rs does.

local calls = require("calls")
local choosing = require("choosing")
local new_globals = require("moonsharp")
local positions = require("position")
local Run = require("run")
local shared = require("shared")

--- The cards that differ. An empty cell is false.
---@class Book
---@field rows {id: string, label: string, copies: number, cells: any[], is_piece: boolean?}[]
---@field by_id number[] The rows in the order of their ids.
---@field columns table<string, number>

---@class Sitting
---@field book Book
---@field outline table What the script declares, as declarations.lua has it.
---@field names string[] Of the players.
---@field zones {name: string, seen_by: string, owner: number?}[]
---@field counters {name: string, per: string?, start: any, wins: string?, owner: number?}[]
---@field card_counters number[]
---@field zone_named fun(name: string, seat: number): number?
---@field library table
---@field failure? string In reading the script.
---@field run Run The latest.
local Sitting = {}
Sitting.__index = Sitting

local NOTHING = { tag = positions.PLAIN }

local function do_nothing() end

--- Reads the script, which is enough for its outline.
---@param book Book
---@return Sitting
function Sitting.read(book)
  local sitting = setmetatable({ book = book, names = {}, zones = {}, counters = {}, card_counters = {} }, Sitting)
  local function sandbox(...) return shared.sandbox(new_globals(), ...) end
  local library = shared.library(_G, calls(sitting), sandbox, function(...) return shared.declarations(_G, ...) end,
    function() return do_nothing, do_nothing end)
  local refuse = library.env.refuse
  function library.env.refuse(rule, words)
    if not sitting.run.move.is_overruled then refuse(rule, words) end
  end
  sitting.library = library
  -- In MoonSharp, no result is not quite nil.
  sitting.outline = library.read(function() return shared.script(library.env) or nil end)
    or error(sitting.failure, 0)
  return sitting
end

---@param names string[]
---@param house table<string, string> The house rules that differ from the usual.
function Sitting:sit(names, house)
  local function spread(declarations, spots)
    for _, declared in ipairs(declarations) do
      for seat = 1, declared.per == "seat" and #names or 1 do
        local spot = positions.shallow(declared)
        spots[#spots + 1] = spot
        spot.owner = declared.per == "seat" and seat or nil
        if declared.per == "card" then table.insert(self.card_counters, #spots) end
      end
    end
  end
  self.names = names
  spread(self.outline.zones, self.zones)
  spread(self.outline.counters, self.counters)
  function self.zone_named(name, seat)
    local common
    for number, zone in ipairs(self.zones) do
      if zone.name == name and zone.owner == seat then return number end
      if zone.name == name and not zone.owner then common = number end
    end
    return common
  end
  local values, handles = {}, {}
  for _, rule in ipairs(self.outline.house_rules) do values[rule.name] = house[rule.name] or rule.usual end
  for row = 1, #self.book.rows do handles[row] = row * 65536 end
  self.library.sit(#names, values, handles)
end

--- Gives nil if the run stops.
---@param action? number
---@param seat number
---@param choice Value
---@return Value?
function Sitting:call(action, seat, choice)
  if not action then return NOTHING end
  local tag, value = self.library.call(action, seat, choice.tag, choice.value)
  return tag and { tag = tag, value = value } or nil
end

--- The choice that a move is made with, if the move's check lets it pass.
---@param seat number
---@param declared table
---@return Value?
function Sitting:begin(seat, declared)
  local run = self.run
  local choice
  table.insert(run.said, { seat = seat, verb = declared.name })
  run.mover = seat
  if declared.zone then
    local zone = self.zone_named(declared.zone, seat)
    choice = choosing.card(run, { seat = seat, secret = declared.secret }, run.position.zones[zone], zone)
  else
    choice = self:call(declared.choose_number, seat, NOTHING)
  end
  if not choice then return nil end
  if declared.choose and choice.value == nil then
    return run:refuse("choice", 'there is nothing for "' .. declared.name .. '"')
  end
  return (run.move.is_overruled or self:call(declared.check_number, seat, choice)) and choice
end

--- Those who move at once all choose before anything happens.
function Sitting:make_move()
  local run, made = self.run, {}
  local turn, waiting = run.position.turn, positions.shallow(run.position.turn)
  while #waiting > 0 do
    run.is_choosing = #turn > 1
    local answer = run:ask({ seats = waiting })
    if not answer then return end
    local declared = self.outline.moves[answer.verb]
    local choice = self:begin(answer.seat, declared)
    if not choice then return end
    made[answer.seat] = { effect = declared.effect_number, choice = choice }
    table.remove(waiting, positions.index_of(waiting, answer.seat))
  end
  run.is_choosing = false
  for _, seat in ipairs(turn) do
    run.mover = seat
    if not self:call(made[seat].effect, seat, made[seat].choice) then return end
  end
  self:call(self.outline.after_move_number, turn[#turn], NOTHING)
end

--- Runs a move as far as its answers reach. The move's own position stays as it is.
---@param move Move
---@return Run
function Sitting:attempt(move)
  local run = Run.new(self, move)
  self.run = run
  if move.position.winners then return run end
  if move.position.is_set_up then self:make_move() else self:call(self.outline.setup_number, 1, NOTHING) end
  run.position.is_set_up = move.position.is_set_up or not run.question
  return run
end

--- Holds a deck to the script's check.
---@param rows number[]
---@return Run
function Sitting:check_deck(rows)
  local position = positions.new(self, {})
  position.rows, position.zones[positions.BOX] = rows, {}
  for piece = 1, #rows do position.zones[positions.BOX][piece] = piece end
  self.run = Run.new(self, { position = position, answers = {}, luck = {} })
  self:call(self.outline.decks.check_number, 1, NOTHING)
  return self.run
end

return Sitting
