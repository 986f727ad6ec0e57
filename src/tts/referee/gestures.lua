-- Reads a card that a player has put down as a move or an answer.

local positions = require("position")
local survey = require("survey")

--- `from` is where the card was taken, and `to` where it was put, if that is a place.
---@alias Gesture {seat: number, row: number, from: Place, to: Place?, is_face_down: boolean}

---@alias Reading {answers: table, is_secret: boolean?, position: Position?}

local gestures = {}

local LONGEST_FALL = 2

--- The piece that the card is: the topmost of its row that lay there.
---@param play Play
---@param gesture Gesture
---@return number?
local function piece_of(play, gesture)
  local position = play.match.run.position
  local places = play.places:of_pieces(position.zones, position.marks)
  for zone = #position.zones, 1, -1 do
    for at = #position.zones[zone], 1, -1 do
      local piece = position.zones[zone][at]
      -- The dealer may not have caught up with the last move.
      local was_there = play.dealer.laid[piece] == gesture.from and zone ~= positions.BOX
      if (was_there or places[piece] == gesture.from) and position.rows[piece] == gesture.row then return piece end
    end
  end
  return nil
end

--- The answer that chooses the piece, after these.
---@param question? Question
---@param piece number
---@param before? table
---@return Reading?
local function as_choice(question, piece, before)
  for _, option in ipairs(question and question.options or {}) do
    if positions.index_of(option.pieces, piece) then
      local answers = before and { before, option.label } or { option.label }
      return { answers = answers, is_secret = question and question.is_secret }
    end
  end
  return nil
end

--- The position in which the piece is its pile's top, if a shuffle left that to chance.
---@param position Position
---@param piece number
---@return Position?
local function with_on_top(position, piece)
  local zone, at = positions.find(position, piece)
  local pieces = position.zones[zone]
  local top = pieces[#pieces]
  if top == piece then return position end
  if position.shuffles[piece] == 0 or position.shuffles[piece] ~= position.shuffles[top] then return nil end
  local changed = positions.copy(position)
  changed.zones[zone][at], changed.zones[zone][#pieces] = top, piece
  return changed
end

--- The moves that choose the piece, or that begin by drawing it, whether or not they are allowed.
---@param match Match
---@param seat number
---@param piece number
---@return Reading[]
local function as_moves(match, seat, piece)
  local readings, before = {}, match.run.move.position
  local is_drawn = match.sitting.zones[positions.find(before, piece)].seen_by == "nobody"
  local drawing = is_drawn and with_on_top(before, piece)
  for verb, declared in ipairs(match.sitting.outline.moves) do
    local move = { seat = seat, verb = verb }
    if declared.choose then
      readings[#readings + 1] = as_choice(match:try({ move }).question, piece, move)
    elseif drawing and match:try({ move }, true, drawing).first_moved == piece then
      readings[#readings + 1] = { answers = { move }, position = drawing }
    end
  end
  return readings
end

--- Where it could mean several moves, or is one of the player's own on the table, the player says which.
---@param play Play
---@param seat number
---@param readings Reading[]
---@param is_in_play boolean
local function submit_one(play, seat, readings, is_in_play)
  local allowed, labels = {}, {}
  for _, reading in ipairs((#readings > 1 or is_in_play) and readings or {}) do
    if not play.match:try(reading.answers, false, reading.position).breach then
      allowed[#allowed + 1] = reading
      local verb = play.match.sitting.outline.moves[reading.answers[1].verb].name
      labels[#allowed] = verb .. (reading.answers[2] and " " .. reading.answers[2] or "")
    end
  end
  local function submit(reading) play:submit(seat, reading.answers, reading.position) end
  if #allowed == 0 or #allowed == 1 and not is_in_play then return submit(allowed[1] or readings[1]) end
  play:ask(seat, "Which move is that?", labels, function(index) submit(allowed[index]) end)
end

---@param play Play
---@param gesture Gesture
local function judge(play, gesture)
  local match, seat = play.match, gesture.seat
  local question, piece = match.run.question, piece_of(play, gesture)
  if not question or not piece then return end
  play.dealer.laid[piece] = nil
  local is_asked = question.options and question.seats[1] == seat
  local readings = question.options and { is_asked and as_choice(question, piece) or nil }
    or as_moves(match, seat, piece)
  if #readings == 0 then
    local doubt = { rule = "cards", piece = piece, zone = gesture.to and gesture.to.zone }
    return play:object(seat, doubt, "no move takes that card from there now")
  end
  if gesture.is_face_down and gesture.from.colour and not readings[1].is_secret and not match.run.is_choosing then
    return play:advise(seat, "Turn the card face up to play it.")
  end
  if is_asked then return play:submit(seat, readings[1].answers) end
  submit_one(play, seat, readings, gesture.from.is_open == true and match.sitting.zones[gesture.from.zone].owner ~= nil)
end

--- The cards that are still falling, in the order in which they were dropped.
local falling = {}

--- A card that was put down and not accepted still counts as coming from its first place.
---@param play Play
---@param object table
---@param point Point
function gestures.take(play, object, point)
  if object.type ~= "Card" or not survey.row_of(object.memo) then return end
  play.dealer.taken[object] = play.dealer.taken[object] or play.places:at(point)
end

---@param play Play
---@param seat number
---@param object table
function gestures.drop(play, seat, object)
  local from = play.dealer.taken[object]
  if not from then return end
  -- It may join a deck before it rests, so all is noted now.
  local at, dealer = object.getPosition(), play.dealer
  local gesture = { seat = seat, row = survey.row_of(object.memo), from = from, is_face_down = object.is_face_down }
  gesture.to = play.places:at(at)
  falling[#falling + 1], dealer.unjudged[object] = gesture, true
  table.insert(dealer.strays, { x = at.x, z = at.z })
  local function land()
    table.remove(falling, positions.index_of(falling, gesture))
    dealer.unjudged[object] = nil
    if play.is_paused or not object.isDestroyed() and object.held_by_color then return end
    if not object.isDestroyed() then gesture.is_face_down = object.is_face_down end
    -- A card that was refused may have joined a pile, and come back from there.
    local last = play.put_down[seat]
    if gesture.to == from or last and last.row == gesture.row and last.from == gesture.to then
      play.doubts[seat], play.put_down[seat], dealer.taken[object] = nil, nil, nil
    else
      play.put_down[seat] = gesture
      judge(play, gesture)
    end
  end
  Wait.condition(land, function()
    local is_down = gesture.to ~= nil and gesture.to.colour ~= nil or object.isDestroyed() or object.resting
    return falling[1] == gesture and is_down
  end, LONGEST_FALL, land)
end

return gestures
