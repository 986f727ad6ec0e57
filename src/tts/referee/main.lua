-- The Referee's buttons, and what the game tells it. Until somebody clicks Deal, it moves nothing.

local board = require("board")
local prepare = require("dealing")
local game = require("game")
local gestures = require("gestures")
local Match = require("match")
local overrule = require("overruling")
local Places = require("places")
local Play = require("play")
local positions = require("position")
local Sitting = require("sitting")
local talk = require("talk")

local outline = Sitting.read(game.book).outline

---@type Play?
local play
--- `house` is for the next deal.
local settings = { house = {}, is_off = false }
--- The game asks for it every few seconds, so it is kept until something changes.
---@type string?
local saved
local show, is_show_due

local function changed()
  saved = nil
  if not is_show_due then Wait.frames(show, 2) end
  is_show_due = true
end

---@param colour string
local function deal(colour)
  local match, places = prepare(colour, outline, settings.house, play and play.match)
  if not match or not places then return end
  local run = match:set_up()
  local new = Play.new(match, places, run.position.rows, changed)
  if run.breach then return talk.announce("The rules refuse this deal: " .. run.breach.words) end
  if not new:accept(run) then return end
  if play then
    play.dealer:stop()
    play.is_paused, new.dealer.strays = true, play.dealer.strays
  end
  play = new
end

---@param colour string
local function click_deal(colour)
  if not play or not play.match.run.question or #play.match.history == 0 then return deal(colour) end
  Player[colour].showConfirmDialog("Leave this game unfinished, and deal again?", function() deal(colour) end)
end

---@param colour string
local function click_house_rules(colour)
  local labels, values = {}, {}
  for at, rule in ipairs(outline.house_rules) do
    local is_changed = settings.house[rule.name] == rule.other
    values[at] = is_changed and rule.usual or rule.other
    labels[at] = rule.name .. "=" .. values[at] .. ": " .. (is_changed and "back to the usual rule" or rule.meaning)
  end
  talk.ask(colour, "For the next deal, change to:", labels, function(index)
    settings.house[outline.house_rules[index].name] = values[index]
    talk.chat(colour .. " sets, for the next deal, " .. labels[index])
    changed()
  end)
end

---@param colour string
local function click_switch(colour)
  settings.is_off = not settings.is_off
  talk.announce(colour .. " switches the referee " .. (settings.is_off and "off" or "on"))
  if play then
    play.dealer:stop()
    play.is_paused = settings.is_off
  end
  changed()
end

--- A click that only a player of this game may make.
---@param current Play
---@param action fun(play: Play, seat: number)
---@return fun(colour: string)
local function by_player(current, action)
  return function(colour)
    local seat = positions.index_of(current.match.terms.colours, colour)
    if seat then action(current, seat) else talk.whisper(colour, "You are not in this game.") end
  end
end

---@param current Play
---@param add fun(label: string, click: fun(colour: string), tooltip: string?)
local function add_game_buttons(current, add)
  local question = current.match.run.question
  add("Undo", function(colour) current:undo(colour) end, "Takes back the last move or choice")
  add("Overrule", by_player(current, overrule), "Allows what the referee has just objected to, or changes a number")
  add("Tidy", function() current:refresh({}) end, "Puts every card where the referee has it")
  if not question then return end
  add("Concede", by_player(current, function(_, seat)
    current:ask(seat, "Give up this game?", { "Concede" }, function() current:concede(seat) end)
  end))
  if question.options then
    return add("Choose", by_player(current, function(_, seat)
      local run = current.match.run
      if run.question == question and seat == question.seats[1] then return current:ask_choice(run, {}) end
      current:advise(seat, board.status(current.match))
    end), "Asks the question again")
  end
  for verb, declared in ipairs(outline.moves) do
    add(declared.name, by_player(current, function(_, seat)
      if current.match.run.question and not current.match.run.question.options then current:begin(seat, verb) end
    end))
  end
end

function show()
  local buttons = {}
  local function add(label, click, tooltip)
    buttons[#buttons + 1] = { label = label, click = click, tooltip = tooltip }
  end
  is_show_due = false
  add(settings.is_off and "Switch on" or "Switch off", click_switch)
  if settings.is_off then return board.show("The referee is off", nil, buttons) end
  add("Deal", click_deal, "Gathers the cards, shuffles and deals to those who are seated")
  if #outline.house_rules > 0 then add("House rules", click_house_rules) end
  if play then add_game_buttons(play, add) end
  local heading = play and board.status(play.match) or game.title .. "\nSit down, and click Deal"
  board.show(heading, play and play.match, buttons)
end

--- One line of JSON, and then the record, which would be slow to decode.
---@return string
function onSave()
  saved = saved or JSON.encode({ format = 1, settings = settings, match = play and play.match:saved() })
    .. "\n" .. table.concat(play and play.match.record or {}, "\n")
  return saved
end

---@param state string
local function resume(state)
  local lines = {}
  for line in state:gmatch("[^\n]+") do lines[#lines + 1] = line end
  local kept = JSON.decode(table.remove(lines, 1))
  settings = kept.settings
  if not kept.match then return end
  local match = assert(Match.resume(kept.match, lines), "the cards or the rules have changed")
  local places, position = assert(Places.new(match.sitting), "the table has changed"), match.run.position
  play = Play.new(match, places, position.rows, changed)
  play.dealer.laid, play.is_paused = places:of_pieces(position.zones, position.marks), settings.is_off
end

---@param state? string
function onLoad(state)
  if state and state ~= "" then
    local is_resumed, fault = pcall(resume, state)
    if not is_resumed then
      log(fault)
      talk.chat("The referee cannot go on with the saved game, since the game has changed. Click Deal for a new one.")
    end
  end
  show()
end

---@param _ string
---@param object table
function onObjectPickUp(_, object)
  if play and not play.is_paused then gestures.take(play, object, object.getPosition()) end
end

---@param container table
---@param object table
function onObjectLeaveContainer(container, object)
  if play and not play.is_paused then gestures.take(play, object, container.getPosition()) end
end

---@param colour string
---@param object table
function onObjectDrop(colour, object)
  local seat = play and not play.is_paused and positions.index_of(play.match.terms.colours, colour)
  if play and seat then gestures.drop(play, seat, object) end
end

--- A card that was put down face down is played when it is turned up.
---@param object table
---@param flip number
---@param colour string
---@param old_flip number
function onObjectRotate(object, _, flip, colour, _, old_flip)
  if flip == old_flip or object.held_by_color then return end
  Wait.time(function()
    if not object.isDestroyed() and not object.held_by_color then onObjectDrop(colour, object) end
  end, 0.5)
end
