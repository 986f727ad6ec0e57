-- Declares the API's functions and classes, which refuse whatever is not declared.

TTS = { api = {}, errors = {} }

TTS.COLOURS = {
  "White", "Brown", "Red", "Orange", "Yellow", "Green", "Teal", "Blue", "Purple", "Pink", "Grey", "Black",
}

function TTS.refuse(message)
  error("the game refuses this: " .. message, 0)
end

function TTS.copy(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, each in pairs(value) do copy[key] = TTS.copy(each) end
  return setmetatable(copy, getmetatable(value))
end

function TTS.index_of(list, wanted)
  for index, each in ipairs(list) do
    if each == wanted then return index end
  end
  return nil
end

function TTS.vector(v)
  return { x = v.x or v[1], y = v.y or v[2], z = v.z or v[3] }
end

local function of_type(name)
  return function(value) return type(value) == name end
end

local function has_three(value, a, b, c)
  return type(value) == "table" and type(value[a] or value[1]) == "number" and type(value[b] or value[2]) == "number"
    and type(value[c] or value[3]) == "number"
end

TTS.types = {
  str = of_type("string"), num = of_type("number"), bool = of_type("boolean"), tab = of_type("table"),
  fun = of_type("function"),
  any = function() return true end,
  int = function(value) return type(value) == "number" and value % 1 == 0 end,
  vec = function(value) return has_three(value, "x", "y", "z") end,
  colour = function(value) return TTS.index_of(TTS.COLOURS, value) ~= nil end,
  col = function(value) return TTS.types.colour(value) or has_three(value, "r", "g", "b") end,
}

local function check(what, value, wanted)
  local is_optional = wanted:sub(-1) == "?"
  if not (is_optional and value == nil or TTS.types[is_optional and wanted:sub(1, -2) or wanted](value)) then
    TTS.refuse(what .. " must be " .. wanted .. ", not this " .. type(value))
  end
end

-- Checks a table of parameters against { name = type }.
function TTS.fields(name, parameters, types)
  for key in pairs(parameters) do
    if not types[key] then TTS.refuse(name .. " has no parameter " .. tostring(key)) end
  end
  for key, wanted in pairs(types) do check(name .. "'s " .. key, parameters[key], wanted) end
end

-- `run` behind a check of its arguments. Most of the API returns true, so that stands for no result.
function TTS.checked(name, signature, run)
  local types = {}
  for each in signature:gmatch("%S+") do types[#types + 1] = each end
  return function(...)
    local arguments = { ... }
    for index, value in pairs(arguments) do
      if index > #types and value ~= nil then TTS.refuse(name .. " takes at most " .. #types .. " arguments") end
    end
    for index, wanted in ipairs(types) do check(name .. "'s argument " .. index, arguments[index], wanted) end
    local results = table.pack(run(...))
    if results.n == 0 then return true end
    return results[1]
  end
end

function TTS.global(name, signature, run)
  TTS.api[name] = TTS.checked(name, signature, run)
end

-- `functions` is { name = { signature, run } }, and `variables` is { name = getter }.
function TTS.class(name, functions, variables)
  return setmetatable({}, {
    __index = function(_, key)
      if variables and variables[key] then return variables[key]() end
      local declared = functions[key] or TTS.refuse(name .. " has no member " .. tostring(key))
      return TTS.checked(name .. "." .. key, declared[1], declared[2])
    end,
    __newindex = function(_, key) TTS.refuse(name .. "." .. tostring(key) .. " cannot be set") end,
  })
end
