-- A move as the lines of a record, in the words of notation.rs.

local positions = require("position")
local Run = require("run")

local notation = {}

---@param text string
---@return string
local function quoted(text)
  text = text:gsub("%s+", " "):gsub("^ ", ""):gsub(" $", "")
  return text:find("[,:#()%[%]]") and '"' .. text .. '"' or text
end

--- A zone or a counter in words: `Green's front row`.
---@param sitting Sitting
---@param spot {name: string, owner: number?}
---@return string
function notation.owned(sitting, spot)
  return (spot.owner and sitting.names[spot.owner] .. "'s " or "") .. spot.name:gsub("_", " ")
end

---@param sitting Sitting
---@param held Value
---@return string
function notation.value(sitting, held)
  local tag, value = held.tag, held.value
  if tag == positions.SEAT then return sitting.names[value] end
  if tag == positions.ZONE then return quoted(notation.owned(sitting, sitting.zones[value + 1])) end
  if tag == positions.CARD then return sitting.book.rows[Run.parts(value)].label end
  if value == nil then return "nothing" elseif type(value) == "boolean" then return value and "yes" or "no" end
  if type(value) == "string" then return quoted(value) end
  return value == 0 and "0" or tostring(value)
end

--- A word is left out where it goes without saying.
---@param text string
---@param last Said
---@param said Said
---@return string
local function extended(text, last, said)
  if last.word == said.word and last.is_own_word == said.is_own_word then
    return text .. ", " .. (said.declines and "no more" or said.label)
  end
  if said.is_own_word then return text .. " " .. said.word .. " " .. said.label end
  if last.verb and (said.word == "chooses" or said.word == text) then return text .. " " .. said.label end
  return text .. ", " .. said.word .. " " .. said.label
end

--- A line for each move, and for each player who answers in another's.
---@param run Run
---@return string[]
function notation.lines(run)
  local lines, text, last = {}, "", nil
  for _, said in ipairs(run.said) do
    said.is_own_word = said.is_own_word or nil
    local goes_on = last and last.seat == said.seat and not said.verb
    text = last and goes_on and extended(text, last, said) or said.verb or said.word .. " " .. said.label
    lines[goes_on and #lines or #lines + 1] = run.sitting.names[said.seat] .. " " .. text
    last = said
  end
  return lines
end

return notation
