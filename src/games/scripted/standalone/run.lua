-- One attempt at a move, with every card known. It must note what play/run.rs notes, or `check` refuses the record.

local positions = require("position")

--- How far a move has got. It is run from its beginning for each new answer.
---@class Move
---@field position Position Before the move.
---@field answers (string|{seat: number, verb: number})[] A choice is given by its label.
---@field luck number[] The random numbers that it has drawn, so that each run draws the same.
---@field is_overruled? boolean Nothing is refused.

---@alias Option {label: string, pieces: number[], value: Value?}

---@class Question
---@field seats number[]
---@field word? string Absent when any move may be tried.
---@field options? Option[]
---@field is_secret? boolean

--- A part of a record's line.
---@alias Said {seat: number, verb: string?, word: string?, is_own_word: boolean?, label: string?, declines: boolean?}

--- The cards as they lie at a shuffle of `shuffled`, or else just before one that was put down is dealt away.
---@alias Stage {zones: number[][], shuffled: number?}

---@class Run
---@field sitting Sitting
---@field move Move
---@field position Position As it has become.
---@field said Said[]
---@field remarks {words: string, seat: number?}[] With a seat, for that seat alone.
---@field stages Stage[]
---@field question? Question It stopped to ask this,
---@field breach? {rule: string, words: string} or was refused,
---@field failure? string or the script has a fault.
---@field first_moved? number
---@field is_choosing? boolean Some who move at once have yet to choose.
---@field named table<number, boolean> Pieces that the record need not show.
---@field laid table<number, boolean> Pieces that this move has put down face up.
---@field mover number
---@field answered number
---@field drawn number
local Run = {}
Run.__index = Run

local STRIDE, MOST_STAGES = 65536, 20

---@param sitting Sitting
---@param move Move
---@return Run
function Run.new(sitting, move)
  return setmetatable({
    sitting = sitting, move = move, position = positions.copy(move.position), said = {}, remarks = {}, stages = {},
    named = {}, laid = {}, mover = 1, answered = 0, drawn = 0,
  }, Run)
end

--- A card as library.lua holds it. Without a piece, 0.
---@param piece? number
---@return number
function Run:handle(piece)
  return piece and self.position.rows[piece] * STRIDE + piece or 0
end

--- The row and the piece. The piece is 0 for a card that is only a row.
---@param handle number
---@return number, number
function Run.parts(handle)
  local piece = handle % STRIDE
  return (handle - piece) / STRIDE, piece
end

--- A card that outlasts the move is only a row.
---@param tag number
---@return Value
function Run.lasting(tag, value)
  return { tag = tag, value = tag == positions.CARD and value - value % STRIDE or value }
end

---@param piece number
---@return string
function Run:label(piece)
  return self.sitting.book.rows[self.position.rows[piece]].label
end

--- From 1 to `most`.
---@param most number
---@return number
function Run:random(most)
  local luck = self.move.luck
  self.drawn = self.drawn + 1
  luck[self.drawn] = luck[self.drawn] or math.random(0, 99999999)
  return luck[self.drawn] % most + 1
end

--- The next answer. If there is none, the run stops.
---@param question Question
---@return any
function Run:ask(question)
  local answer = self.move.answers[self.answered + 1]
  if answer then self.answered = self.answered + 1 else self.question = question end
  return answer
end

---@param rule string
---@param words string
function Run:refuse(rule, words)
  self.breach = { rule = rule, words = words }
  return nil
end

---@param shuffled? number
function Run:add_stage(shuffled)
  if #self.stages == MOST_STAGES then return end
  table.insert(self.stages, { zones = positions.copy_zones(self.position.zones), shuffled = shuffled })
end

--- The record names the card, unless this move has.
---@param piece number
---@param shower? number
function Run:turn_up(piece, shower)
  if self.named[piece] then return end
  self.named[piece] = true
  table.insert(self.said, { seat = shower or self.mover, word = "shows", label = self:label(piece) })
end

---@param piece number
---@param to number
---@param is_bottom? boolean
---@param top_of? number
function Run:put(piece, to, is_bottom, top_of)
  if top_of and self.laid[piece] then
    self.laid = {}
    self:add_stage()
  end
  local zones = self.sitting.zones
  local from = zones[positions.move(self.sitting, self.position, piece, to, is_bottom, top_of)]
  if from.seen_by == "all" then self.named[piece] = true end
  if zones[to].seen_by == "all" then
    self:turn_up(piece, from.owner or zones[to].owner)
  end
  local is_new = self.laid[piece] or from.seen_by ~= "all"
  self.laid[piece] = is_new and zones[to].seen_by == "all" and to ~= positions.BOX
  self.first_moved = self.first_moved or piece
end

--- From the top, or from a hand at random. Gives the last piece.
---@param from number
---@param to number
---@param count number
---@return number?
function Run:deal(from, to, count)
  local pieces, last = self.position.zones[from], nil
  local is_random = self.sitting.zones[from].seen_by == "owner" and count < #pieces
  for _ = 1, math.min(count, #pieces) do
    if is_random then
      for _, piece in ipairs(pieces) do self.named[piece] = nil end
    end
    last = pieces[is_random and self:random(#pieces) or #pieces]
    self:put(last, to, false, not is_random and from or nil)
  end
  return last
end

---@param zone number
function Run:shuffle(zone)
  local pieces, number = self.position.zones[zone], self:random(99999999)
  for last = #pieces, 1, -1 do
    local other = self:random(last)
    local piece = pieces[other]
    pieces[other] = pieces[last]
    pieces[last], self.named[piece], self.position.shuffles[piece] = piece, nil, number
  end
  if #pieces > 1 and self.sitting.zones[zone].seen_by == "nobody" then self:add_stage(zone) end
end

--- To one seat, or to all.
---@param pieces number[]
---@param seat? number
function Run:show(pieces, seat)
  local labels = {}
  for at, piece in ipairs(pieces) do
    local zone = self.sitting.zones[positions.find(self.position, piece)]
    labels[at], self.position.shuffles[piece] = self:label(piece), 0
    if not seat and zone.seen_by ~= "all" then self:turn_up(piece, zone.owner) end
  end
  if seat and #labels > 0 then
    table.insert(self.remarks, { seat = seat, words = "you are shown " .. table.concat(labels, ", ") })
  end
end

--- With no winners named, the counter that wins decides.
---@param winners? number[]
function Run:finish(winners)
  local leaders, best = {}, -math.huge
  for at, counter in ipairs(self.sitting.counters) do
    local score = self.position.counters[at]
    local worth = score.tag == positions.PLAIN and type(score.value) == "number" and score.value or 0
    if counter.wins == "lowest" then worth = -worth end
    if counter.wins and worth > best then leaders, best = {}, worth end
    if counter.wins and worth == best then leaders[#leaders + 1] = counter.owner end
  end
  self.position.winners = winners or leaders
end

return Run
