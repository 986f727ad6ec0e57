-- The globals that sandbox.lua is given: MoonSharp's, mended where they would make a script play another game.

local positions = require("position")

--- What a function that returns nothing gives is equal to nil, but is no argument.
---@param call function
local function taking_nothing(call)
  return function(value)
    if value == nil then return call(nil) end
    return call(value)
  end
end

---@param list any[]
---@param at? number
local function remove(list, at)
  if #list == 0 or at == #list + 1 then return nil end
  return table.remove(list, at or #list)
end

--- MoonSharp reads "1,5", "5-" and "NaN", and not "0x10".
---@param base? number
---@return number?
local function to_number(value, base)
  if base then return tonumber(value, base) elseif value == nil then return nil end
  if type(value) ~= "string" then return tonumber(value) end
  local digits = value:match("^%s*0[xX](%x+)%s*$")
  if digits then return tonumber(digits, 16) end
  return (value:find("^%s*[+-]?[%d.]+%s*$") or value:find("^%s*[+-]?[%d.]+[eE][+-]?%d+%s*$")) and tonumber(value) or nil
end

--- The sandbox changes `math` and `string`, so it gets copies.
---@return table
return function()
  local own = {
    math = positions.shallow(math), string = positions.shallow(string), table = positions.shallow(table),
    tonumber = to_number, tostring = taking_nothing(tostring), type = taking_nothing(type),
  }
  own.table.remove = remove
  return setmetatable(own, { __index = _G })
end
