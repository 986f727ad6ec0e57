-- A player's choices, with the options and the labels that play/choosing.rs gives them.

local notation = require("notation")
local positions = require("position")

---@alias Asking {seat: number, word: string?, optional: boolean?, secret: boolean?}

local choosing = {}

local NOTHING = { tag = positions.PLAIN }

--- Gives the option and what the record says of it, or nil if the run stops.
---@param run Run
---@param asking Asking
---@param options Option[]
---@return Option?, Said?
local function ask(run, asking, options)
  if asking.optional then options[#options + 1] = { label = "nothing", pieces = {}, value = NOTHING } end
  local word = asking.word or "chooses"
  local label = run:ask({ seats = { asking.seat }, word = word, options = options, is_secret = asking.secret })
  if not label then return nil, nil end
  for _, option in ipairs(options) do
    if option.label == label then
      local said = { seat = asking.seat, word = word, is_own_word = asking.word ~= nil, label = label }
      said.declines = option.value == NOTHING
      table.insert(run.said, said)
      return option, said
    end
  end
  return run:refuse("choice", "that cannot be chosen here"), nil
end

--- Equal for face-up copies that nothing tells apart.
---@param run Run
---@param piece number
---@param zone number
---@return string
local function likeness(run, piece, zone)
  local text = run.position.rows[piece] .. " " .. zone
  for _, counter in ipairs(run.sitting.card_counters) do
    local mark = run.position.marks[positions.mark_key(piece, counter)]
    if mark then text = text .. "\n" .. counter .. " " .. mark.tag .. " " .. tostring(mark.value) end
  end
  return text
end

--- Hidden cards come last, in an order that tells nothing.
---@param run Run
---@param pieces number[]
---@param zone? number If they all lie in one.
---@return Option[] options, table<number, boolean> hidden
local function card_options(run, pieces, zone)
  local options, alike, copies, hidden, hidden_rows = {}, {}, {}, {}, {}
  local function add(option, row)
    copies[row] = (copies[row] or 0) + 1
    option.label = run.sitting.book.rows[row].label .. (copies[row] > 1 and " (" .. copies[row] .. ")" or "")
    options[#options + 1] = option
  end
  for _, piece in ipairs(pieces) do
    local row, own = run.position.rows[piece], zone or positions.find(run.position, piece)
    local is_open = run.sitting.zones[own].seen_by == "all"
    local key = is_open and likeness(run, piece, own) or row
    if not alike[key] then
      alike[key] = { pieces = {} }
      if is_open then add(alike[key], row) else hidden_rows[#hidden_rows + 1] = row end
    end
    table.insert(alike[key].pieces, piece)
    if not is_open then hidden[piece] = true end
  end
  table.sort(hidden_rows)
  for _, row in ipairs(hidden_rows) do add(alike[row], row) end
  return options, hidden
end

---@param run Run
---@param asking Asking
---@param pieces number[]
---@param zone? number
---@return Value?
function choosing.card(run, asking, pieces, zone)
  if #pieces == 0 then return NOTHING end
  local options, hidden = card_options(run, pieces, zone)
  local option, said = ask(run, asking, options)
  if not option or not said or option.value then return option and option.value end
  local piece = option.pieces[1]
  run.named[piece] = true
  if asking.secret and hidden[piece] then
    said.label = "a card"
    for other in next, hidden do run.named[other] = nil end
  end
  return { tag = positions.CARD, value = run:handle(piece) }
end

---@param run Run
---@param asking Asking
---@param tags number[]
---@param items any[]
---@return Value?
function choosing.item(run, asking, tags, items)
  local pieces, options, is_offered = {}, {}, {}
  for at, tag in ipairs(tags) do
    local piece = tag == positions.CARD and select(2, run.parts(items[at])) or 0
    if piece > 0 then pieces[#pieces + 1] = piece end
  end
  if #pieces == #tags then return choosing.card(run, asking, pieces) end
  for at, tag in ipairs(tags) do
    local value = run.lasting(tag, items[at])
    local label = notation.value(run.sitting, value)
    if not is_offered[label] then options[#options + 1] = { label = label, pieces = {}, value = value } end
    is_offered[label] = true
  end
  local option = ask(run, asking, options)
  return option and option.value
end

return choosing
