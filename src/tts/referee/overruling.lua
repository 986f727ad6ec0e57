-- Players have the last word. Each overruling is a comment in the record, so that `check` still names what was broken.

local notation = require("notation")
local positions = require("position")
local talk = require("talk")

--- Changes the position between two moves.
---@param play Play
---@param seat number
---@param what string
---@param change fun(position: Position)
local function amend(play, seat, what, change)
  local match = play.match
  if #match.run.move.answers > 0 or not match.run.position.is_set_up then
    return play:advise(seat, "A move is half made. Finish it or click Undo, and then overrule.")
  end
  local position, note = positions.copy(match.run.position), match.terms.colours[seat] .. " overrules: " .. what
  change(position)
  talk.chat(note)
  match:jump(position, "# " .. note)
  play:refresh({})
end

---@param play Play
---@param seat number
---@param name string
---@param held Value
---@param set fun(position: Position, value: Value)
local function ask_number(play, seat, name, held, set)
  local run, player = play.match.run, Player[play.match.terms.colours[seat]]
  player.showInputDialog(talk.defused(name), tostring(held.value), function(text)
    local number = tonumber(text:match("^%s*(%-?%d+)%s*$") or "")
    if not number then return play:advise(seat, "That is not a whole number.") end
    if play.match.run ~= run then return play:advise(seat, "The game has moved on since that question.") end
    amend(play, seat, name .. " is " .. number, function(position)
      set(position, { tag = positions.PLAIN, value = number })
    end)
  end)
end

--- With nothing in dispute: the turn, or any number that the referee keeps.
---@param play Play
---@param seat number
local function offer_changes(play, seat)
  local run, sitting, labels, actions = play.match.run, play.match.sitting, {}, {}
  local function offer(label, action)
    labels[#labels + 1] = label
    actions[#labels] = action
  end
  local function offer_number(name, held, set)
    if held.tag ~= positions.PLAIN or type(held.value) ~= "number" then return end
    offer("Set " .. name, function() ask_number(play, seat, name, held, set) end)
  end
  for other, colour in ipairs(sitting.names) do
    offer("Give the turn to " .. colour, function()
      amend(play, seat, colour .. " moves next", function(it) it.turn, it.winners = { other }, nil end)
    end)
  end
  for number, counter in ipairs(sitting.counters) do
    local name, usual = notation.owned(sitting, counter), run.position.counters[number]
    if counter.per ~= "card" then offer_number(name, usual, function(it, value) it.counters[number] = value end) end
    for zone = positions.BOX + 1, counter.per == "card" and #sitting.zones or 0 do
      for _, piece in ipairs(#play.places.slots[zone] > 1 and run.position.zones[zone] or {}) do
        local key, where = positions.mark_key(piece, number), notation.owned(sitting, sitting.zones[zone])
        offer_number(name .. " of " .. run:label(piece) .. " in " .. where, run.position.marks[key] or usual,
          function(it, value) it.marks[key] = value.value ~= usual.value and value or nil end)
      end
    end
  end
  play:ask(seat, "Overrule the referee:", labels, function(index) actions[index]() end)
end

---@param play Play
---@param seat number
return function(play, seat)
  local doubt, match = play.doubts[seat], play.match
  if not doubt then return offer_changes(play, seat) end
  if doubt.answers then
    local run = match:try(doubt.answers, true, doubt.position)
    play:accept(run, match.terms.colours[seat] .. " overrules rule " .. doubt.rule)
    if run.breach then play:advise(seat, "That cannot be done at all: " .. run.breach.words .. ".") end
    return
  end
  local piece, zone = doubt.piece or 0, doubt.zone or positions.BOX
  amend(play, seat, "a card goes to " .. notation.owned(match.sitting, match.sitting.zones[zone]), function(position)
    positions.move(match.sitting, position, piece, zone)
  end)
end
