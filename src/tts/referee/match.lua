-- A game in progress: its moves, its record, and what can be taken back. It touches nothing on the table.

local game = require("game")
local notation = require("notation")
local positions = require("position")
local Sitting = require("sitting")

--- What a game is begun with. `decks` has each seat's rows, and `page` is the title of its record.
---@alias Terms {colours: string[], house: table<string, string>, decks: number[][], page: string}

---@class Match
---@field terms Terms
---@field sitting Sitting
---@field run Run Of the move in progress, as far as it has got.
---@field record string[]
---@field history {move: Move, lines: number}[] Before each step, the latest last.
local Match = {}
Match.__index = Match

local STEPS_SAVED = 3

---@param terms Terms
---@return Match
function Match.new(terms)
  local sitting = Sitting.read(game.book)
  sitting:sit(terms.colours, terms.house)
  return setmetatable({ terms = terms, sitting = sitting, record = {}, history = {} }, Match)
end

---@return Run
function Match:set_up()
  return self.sitting:attempt({ position = positions.new(self.sitting, self.terms.decks), answers = {}, luck = {} })
end

--- Whether the seat may begin a move now.
---@param seat number
---@return boolean
function Match:is_due(seat)
  local question = self.run.question
  return question ~= nil and not question.options and positions.index_of(question.seats, seat) ~= nil
end

--- What further answers would come to. Nothing changes.
---@param answers table
---@param is_overruled? boolean Then a move may also be made out of turn.
---@param position? Position In place of the one before the move.
---@return Run
function Match:try(answers, is_overruled, position)
  local move = positions.shallow(self.run.move)
  move.position, move.answers = position or move.position, positions.shallow(move.answers)
  move.is_overruled = move.is_overruled or is_overruled
  if type(answers[1]) == "table" and not self:is_due(answers[1].seat) then
    move.position, move.answers = positions.shallow(move.position), {}
    move.position.turn = { answers[1].seat }
  end
  for _, answer in ipairs(answers) do table.insert(move.answers, answer) end
  return self.sitting:attempt(move)
end

--- What a run tells everybody, and what of that is the record.
---@param run Run
---@return string[] told, string[] written
function Match.lines(run)
  local written = (run.is_choosing or game.says_its_record) and {} or notation.lines(run)
  local told = positions.shallow(written)
  for _, remark in ipairs(run.remarks) do
    if not remark.seat then
      told[#told + 1] = game.says_its_record and remark.words:gsub("^# ", "") or remark.words
      written[#written + 1] = game.says_its_record and remark.words or nil
    end
  end
  return told, written
end

--- Puts the headers before the set-up's lines.
---@param lines string[]
function Match:add_headers(lines)
  if not game.says_its_record then
    local changed = {}
    for _, rule in ipairs(self.sitting.outline.house_rules) do
      if self.terms.house[rule.name] == rule.other then changed[#changed + 1] = rule.name .. "=" .. rule.other end
    end
    table.insert(lines, 1, "Game: " .. game.title)
    if #changed > 0 then table.insert(lines, 2, "Rules: " .. table.concat(changed, ", ")) end
  end
  table.insert(lines, 2, "Players: " .. table.concat(self.terms.colours, ", "))
end

---@param lines string[]
---@param run Run
function Match:step(lines, run)
  if self.run then table.insert(self.history, { move = self.run.move, lines = #self.record }) end
  for _, line in ipairs(lines) do table.insert(self.record, line) end
  self.run = run
end

--- Goes on from a position that no move led to.
---@param position Position
---@param line string For the record.
function Match:jump(position, line)
  self:step({ line }, self.sitting:attempt({ position = position, answers = {}, luck = {} }))
end

---@param run Run One that was neither refused nor failed.
---@param note? string A line for the record before it.
function Match:accept(run, note)
  if run.question then return self:step({ note }, run) end
  local _, lines = Match.lines(run)
  if not run.move.position.is_set_up then self:add_headers(lines) end
  if note then table.insert(lines, 1, note) end
  local winners = run.position.winners
  if winners then
    lines[#lines + 1] = #winners == 1 and "Result: " .. self.terms.colours[winners[1]] .. " wins" or "Result: draw"
  end
  self:step(lines, self.sitting:attempt({ position = run.position, answers = {}, luck = {} }))
end

--- Tells whether there was a step to take back.
---@return boolean
function Match:undo()
  local last = table.remove(self.history)
  if not last then return false end
  for at = #self.record, last.lines + 1, -1 do self.record[at] = nil end
  self.run = self.sitting:attempt(last.move)
  return true
end

--- A position fits only a script with the same zones, counters and moves.
---@return string
function Match:shape()
  local names = {}
  for _, list in ipairs({ self.sitting.zones, self.sitting.counters, self.sitting.outline.moves }) do
    for _, each in ipairs(list) do names[#names + 1] = each.name end
    names[#names + 1] = "/"
  end
  return table.concat(names, " ")
end

--- All but the record.
---@return table
function Match:saved()
  local steps, ids = {}, {}
  for at = math.max(1, #self.history - STEPS_SAVED + 1), #self.history do steps[#steps + 1] = self.history[at] end
  steps[#steps + 1] = { move = self.run.move, lines = #self.record }
  for row, card in ipairs(game.book.rows) do ids[row] = card.id end
  return { terms = self.terms, steps = steps, ids = ids, shape = self:shape() }
end

--- An update may have added, removed or sorted rows. Tells whether all that are in play are still there.
---@param position Position
---@param ids string[] By the rows that it was saved with.
---@return boolean
local function renumber(position, ids)
  local is_whole, box, is_boxed = true, {}, {}
  for _, piece in ipairs(position.zones[positions.BOX]) do
    is_boxed[piece] = true
    box[#box + 1] = game.rows_by_id[ids[position.rows[piece]]] and piece or nil
  end
  position.zones[positions.BOX] = box
  local function renumbered(row, may_be_gone)
    is_whole = is_whole and (may_be_gone or game.rows_by_id[ids[row]] ~= nil)
    return game.rows_by_id[ids[row]] or 1
  end
  for piece, row in ipairs(position.rows) do position.rows[piece] = renumbered(row, is_boxed[piece]) end
  for _, values in ipairs({ position.counters, position.marks }) do
    for _, held in next, values do
      if held.tag == positions.CARD then held.value = renumbered(held.value / 65536) * 65536 end
    end
  end
  return is_whole
end

--- Nil if the game has changed too much since it was saved.
---@param saved table
---@param record string[]
---@return Match?
function Match.resume(saved, record)
  local match = Match.new(saved.terms)
  if match:shape() ~= saved.shape then return nil end
  for _, step in ipairs(saved.steps) do
    if not renumber(step.move.position, saved.ids) then return nil end
  end
  for _, deck in ipairs(saved.terms.decks) do
    for at, row in ipairs(deck) do deck[at] = game.rows_by_id[saved.ids[row]] or 1 end
  end
  match.history, match.record = saved.steps, record
  -- Changed rules may refuse a move that was half made.
  while match:undo() do
    if match.run.question or match.run.move.position.winners then return match end
  end
  return nil
end

return Match
