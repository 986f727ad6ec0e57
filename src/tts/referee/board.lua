-- What the Referee shows: the position in words, its buttons, and the numbers on the table's counters.

local notation = require("notation")
local Places = require("places")
local positions = require("position")
local talk = require("talk")

---@alias Button {label: string, tooltip: string?, click: fun(colour: string)}

local board = {}

--- A button's size is in thousandths of two units, and the object is about 8 units wide.
local SIDE, COLUMNS, LINE, COUNTER_REACH = 8, 3, 0.4, 5
local LAYOUT_COUNTERS = { beside = true, place = true }

--- Whose turn it is, or who has won.
---@param match Match
---@return string
function board.status(match)
  local question, names = match.run.question, {}
  for at, seat in ipairs(question and question.seats or match.run.position.winners or {}) do
    names[at] = match.terms.colours[seat]
  end
  local who = table.concat(names, " and ")
  if question then return who .. (question.options and " to choose" or " to move") end
  return #names == 0 and "The game is over" or who .. (#names == 1 and " wins" or " share the win")
end

--- The counters that have something to say: a number, or whatever is not false, empty or nil.
---@param match Match
---@return string[]
local function counter_lines(match)
  local sitting, position, lines = match.sitting, match.run.position, {}
  local function add_line(heading, value_of)
    local parts = {}
    for number, counter in ipairs(sitting.counters) do
      local held, name = value_of(number, counter), counter.name:gsub("_", " ")
      if held and held.value and held.value ~= "" then
        parts[#parts + 1] = held.value == true and name or name .. " " .. notation.value(sitting, held)
      end
    end
    if #parts > 0 then lines[#lines + 1] = heading .. table.concat(parts, ", ") end
  end
  add_line("", function(number, counter) return not counter.per and position.counters[number] end)
  for seat, colour in ipairs(sitting.names) do
    add_line(colour .. ": ", function(number, counter) return counter.owner == seat and position.counters[number] end)
  end
  for zone = positions.BOX + 1, next(position.marks) and #sitting.zones or 0 do
    local spot = sitting.zones[zone]
    for _, piece in ipairs(spot.seen_by == "all" and position.zones[zone] or {}) do
      local owner = spot.owner and sitting.names[spot.owner] .. "'s " or ""
      add_line(owner .. match.run:label(piece) .. ": ", function(number, counter)
        local is_shown = counter.per == "card" and not LAYOUT_COUNTERS[counter.name]
        return is_shown and position.marks[positions.mark_key(piece, number)]
      end)
    end
  end
  return lines
end

--- What a counter on the table should show: the nearest seat's or card's counter of its name. `Score` is what wins.
---@param match Match
---@param places Places
---@param object table
---@param laid table<number, Place>
---@return any
local function value_for(match, places, object, laid)
  local name, at, position = object.getName():lower():gsub(" ", "_"), object.getPosition(), match.run.position
  local value, nearest = nil, COUNTER_REACH
  for number, counter in ipairs(match.sitting.counters) do
    if counter.name:lower() == name or counter.wins and name == "score" then
      if counter.owner then
        if places:is_nearest_hand(places.hands[counter.owner], at) then value = position.counters[number].value end
      elseif counter.per == "card" then
        value = 0
        for piece, place in ipairs(laid) do
          local mark = position.marks[positions.mark_key(piece, number)]
          local is_in_line = mark and math.abs((Places.offset(place, at))) < 1.5
          if is_in_line and Places.distance(place, at) < nearest then
            value, nearest = mark.value, Places.distance(place, at)
          end
        end
      else
        value = position.counters[number].value
      end
    end
  end
  return value
end

---@param match Match
---@param places Places
function board.set_counters(match, places)
  local laid = places:of_pieces(match.run.position.zones, match.run.position.marks)
  for _, object in ipairs(getObjects()) do
    local value = not object.isDestroyed() and object.type == "Counter" and value_for(match, places, object, laid)
    if type(value) == "number" and math.abs(value) < 1e9 then object.setValue(math.floor(value)) end
  end
end

---@param index number
---@param click fun(colour: string)
---@param looks table
local function add_button(index, click, looks)
  looks.click_function, looks.function_owner, looks.scale = "click_" .. index, self, { 1 / SIDE, 1, 1 / SIDE }
  _G[looks.click_function] = function(_, colour) click(colour) end
  self.createButton(looks)
end

--- The words go above the middle, and the buttons below it.
---@param heading string
---@param match? Match
---@param buttons Button[]
function board.show(heading, match, buttons)
  local lines = match and counter_lines(match) or {}
  table.insert(lines, 1, heading)
  self.clearButtons()
  add_button(0, function() end, {
    label = talk.defused(table.concat(lines, "\n")), width = 0, height = 0, font_size = 170,
    font_color = { 1, 1, 1 }, position = { 0, 0.55, (-0.8 - #lines * LINE / 2) / SIDE },
  })
  for index, button in ipairs(buttons) do
    local column, row = (index - 1) % COLUMNS, math.floor((index - 1) / COLUMNS)
    add_button(index, button.click, {
      label = talk.defused(button.label), tooltip = button.tooltip or "", width = 1200, height = 330,
      font_size = math.min(170, math.floor(2200 / #button.label)),
      position = { (column - 1) * 2.6 / SIDE, 0.55, (row * 0.8 - 0.2) / SIDE },
    })
  end
end

return board
