-- Finds the game's cards on the table. They are known by their memos, since a GUID does not last.

local game = require("game")

--- A loose card or a deck.
---@class Heap
---@field object table
---@field rows (number|false)[] In the game's order for a deck. False is a card that is not ours.
---@field x number
---@field z number
---@field is_face_down boolean
---@field place? Place
---@field number number Its place in the survey, which settles ties.

local survey = {}

local PREFIX, IN_PLACE = "cardwright:" .. game.id .. "/", 1
local rows_by_memo = {}

---@param memo? string
---@return number|false
function survey.row_of(memo)
  if not memo then return false end
  if rows_by_memo[memo] == nil then
    local id = memo:sub(1, #PREFIX) == PREFIX and memo:sub(#PREFIX + 1):match("^[^?&%s]+")
    rows_by_memo[memo] = id and game.rows_by_id[id] or false
  end
  return rows_by_memo[memo]
end

---@param object table
---@return (number|false)[]?
local function rows_in(object)
  if object.isDestroyed() then return nil end
  local kind, rows, has_ours = object.type, {}, false
  local cards = kind == "Deck" and object.getObjects() or kind == "Card" and { object } or {}
  for at, card in ipairs(cards) do
    rows[at] = survey.row_of(card.memo)
    has_ours = has_ours or rows[at] ~= false
  end
  return has_ours and rows or nil
end

---@param places Places
---@return Heap[]
function survey.heaps(places)
  local heaps, hands = {}, {}
  for _, hand in ipairs(places.hands) do
    for _, object in ipairs(Player[hand.colour].getHandObjects()) do hands[object] = hand end
  end
  for _, object in ipairs(getObjects()) do
    local rows = rows_in(object)
    if rows then
      local at = object.getPosition()
      heaps[#heaps + 1] = {
        object = object, rows = rows, x = at.x, z = at.z, is_face_down = object.is_face_down, number = #heaps + 1,
        place = hands[object] or places:near(at, IN_PLACE),
      }
    end
  end
  return heaps
end

return survey
