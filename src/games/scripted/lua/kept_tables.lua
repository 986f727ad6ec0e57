-- Notices when a table of the script's top level has changed, which kept_state.rs cannot see in the code.

--- Comparing an entry costs 1. At first every call can afford it, and later only some.
local MOST_ENTRIES, FIRST_CREDIT, CREDIT_A_CALL = 10000, 1e6, 1

local copies, entries, credit, changed = {}, 0, FIRST_CREDIT, nil
local is_copied = {}

--- Copies the value if it is a plain table, and the tables in it.
---@param name string
---@param value any
local function remember(name, value)
  if type(value) ~= "table" or is_copied[value] or entries > MOST_ENTRIES then return end
  local copy, size = {}, 0
  for key, item in next, value do copy[key], size = item, size + 1 end
  is_copied[value], entries = true, entries + size + 1
  copies[#copies + 1] = { name = name, original = value, copy = copy, size = size }
  for _, item in next, copy do remember(name, item) end
end

--- The name of a variable whose table has changed.
---@return string?
local function first_changed()
  credit = credit + CREDIT_A_CALL
  if changed or entries == 0 or credit < entries then return changed end
  credit = credit - entries
  for _, kept in ipairs(copies) do
    local copy, size = kept.copy, 0
    for key, item in next, kept.original do
      -- NaN is unlike itself.
      size = size + ((copy[key] == item or item ~= item) and 1 or math.huge)
    end
    changed = changed or size ~= kept.size and kept.name or nil
  end
  return changed
end

return remember, first_changed
