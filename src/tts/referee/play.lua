-- A match at the table: it hears what players want to do, and answers in chat and by moving the cards.

local board = require("board")
local Dealer = require("dealer")
local game = require("game")
local Match = require("match")
local positions = require("position")
local talk = require("talk")

--- What a player tried and may overrule: a move's answers, or else taking a piece to a zone.
---@alias Doubt {rule: string, answers: table?, position: Position?, piece: number?, zone: number?}

---@class Play
---@field match Match
---@field places Places
---@field dealer Dealer
---@field doubts table<number, Doubt> By seat.
---@field put_down table<number, Gesture> By seat, the last card that no move came of.
---@field on_change function
---@field status? string As it was last announced.
---@field is_paused? boolean
local Play = {}
Play.__index = Play

---@param match Match
---@param places Places
---@param rows number[] By piece.
---@param on_change function
---@return Play
function Play.new(match, places, rows, on_change)
  return setmetatable({
    match = match, places = places, dealer = Dealer.new(places, rows), doubts = {}, put_down = {},
    on_change = on_change,
  }, Play)
end

--- Advice is for its player alone, since a rule that a card breaks can tell what else the hand holds.
---@param seat number
---@param text string
function Play:advise(seat, text)
  talk.whisper(self.match.terms.colours[seat], text)
end

---@param seat number
---@param doubt Doubt
---@param words string
function Play:object(seat, doubt, words)
  self.doubts[seat] = doubt
  local named = doubt.rule:find("%d") and "Rule " .. doubt.rule .. ": " or "Not allowed: "
  local is_answer = doubt.answers and type(doubt.answers[1]) == "string"
  local ways = is_answer and ". Click Choose, Undo or Overrule" or ". Take it back, or click Overrule"
  self:advise(seat, named .. words .. ways .. " on the Referee.")
end

--- A dialog whose answer counts only while the position is the same.
---@param seat number
---@param question string
---@param labels string[]
---@param on_answer fun(index: number)
function Play:ask(seat, question, labels, on_answer)
  local run = self.match.run
  talk.ask(self.match.terms.colours[seat], question, labels, function(index)
    local now = self.match.run
    local is_still_due = now.is_choosing and now.move.position == run.move.position and self.match:is_due(seat)
    if (now == run or is_still_due) and not self.is_paused then return on_answer(index) end
    self:advise(seat, "The game has moved on since that question.")
  end)
end

--- Asks the question that a run has stopped at. `before` are the answers that led there and are not yet given.
---@param run Run
---@param before table
function Play:ask_choice(run, before)
  local question, labels, doing = run.question --[[@as Question]], {}, ""
  for at, option in ipairs(question.options) do labels[at] = option.label end
  for _, said in ipairs(run.said) do
    if said.verb then doing = self.match.terms.colours[said.seat] .. " " .. said.verb end
    if said.word == "chooses" and not run.is_choosing then doing = doing .. " " .. said.label end
  end
  local seat, word = question.seats[1], question.word == "chooses" and "" or " " .. question.word
  self:ask(seat, (doing == "" and "Choose" or doing) .. word .. ":", labels, function(index)
    local answers = positions.shallow(before)
    answers[#answers + 1] = labels[index]
    self:submit(seat, answers)
  end)
end

--- Brings all up to date with the match. The slower parts each wait for a frame of their own.
---@param stages? Stage[] Without any, the cards stay where they are.
function Play:refresh(stages)
  local match, status = self.match, board.status(self.match)
  self.doubts, self.put_down = {}, {}
  if stages then self.dealer:lay(stages, match.run.position) end
  if status ~= self.status then talk.announce(status) end
  self.status = status
  if match.run.question and match.run.question.options then self:ask_choice(match.run, {}) end
  self.on_change()
  Wait.frames(function()
    if #match.record > 0 then talk.write_page(match.terms.page, table.concat(match.record, "\n") .. "\n") end
    board.set_counters(match, self.places)
  end, 3)
end

--- Tells what a run adds to the last one of the same move, and gives the stages that it adds.
---@param run Run
---@return Stage[]
function Play:tell(run)
  local before = self.match.run or { said = {}, remarks = {}, stages = {}, sitting = run.sitting }
  local was_told = {}
  for _, line in ipairs((Match.lines(before))) do was_told[line] = true end
  for _, line in ipairs((Match.lines(run))) do
    if not was_told[line] then talk.chat(line) end
  end
  for at = #before.remarks + 1, #run.remarks do
    if run.remarks[at].seat then self:advise(run.remarks[at].seat, run.remarks[at].words) end
  end
  return { table.unpack(run.stages, #before.stages + 1) }
end

--- Tells whether the run went through.
---@param run Run
---@param note? string For the record and the chat.
---@return boolean
function Play:accept(run, note)
  if run.failure then
    -- Its words may name a hidden card, so they go to the host's console alone.
    log(run.failure)
    talk.announce("The rules script has failed, so nothing was done. The host's system console has the error.")
  end
  if run.failure or run.breach then return false end
  if note then talk.chat(note) end
  local stages = self:tell(run)
  self.match:accept(run, note and "# " .. note)
  self:refresh(not (run.is_choosing and run.question) and stages or nil)
  return true
end

---@param seat number
---@param answers table
---@param position? Position In place of the one before the move.
function Play:submit(seat, answers, position)
  local doubt = { answers = answers, position = position, rule = game.turn_rule }
  if type(answers[1]) == "table" and not self.match:is_due(seat) then
    return self:object(seat, doubt, "it is not your move (" .. board.status(self.match) .. ")")
  end
  local run = self.match:try(answers, false, position)
  if not self:accept(run) and run.breach then
    doubt.rule = run.breach.rule
    self:object(seat, doubt, run.breach.words)
  end
end

--- A move's button.
---@param seat number
---@param verb number
function Play:begin(seat, verb)
  local answers = { { seat = seat, verb = verb } }
  if not self.match.sitting.outline.moves[verb].choose then return self:submit(seat, answers) end
  local run = self.match:try(answers)
  if run.question then return self:ask_choice(run, answers) end
  if run.breach then self:advise(seat, "Not now: " .. run.breach.words .. ".") else self:accept(run) end
end

---@param colour string
function Play:undo(colour)
  if not self.match:undo() then return talk.whisper(colour, "There is nothing more to undo.") end
  talk.chat(colour .. " undoes the last step")
  self:refresh({})
end

---@param seat number
function Play:concede(seat)
  local position, line = positions.copy(self.match.run.position), self.match.terms.colours[seat] .. " concedes"
  if not position.is_set_up then return self:advise(seat, "The game has not begun.") end
  position.winners = #self.match.terms.colours == 2 and { 3 - seat } or {}
  talk.chat(line)
  self.match:jump(position, line)
  self:refresh()
end

return Play
