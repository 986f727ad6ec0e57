-- JSON. It reads a character at a time, because each of MoonSharp's searches copies the whole text.

local json = {}
TTS.json = json

-- Marks a table that was `{}`, so that it does not come back as `[]`.
local OBJECT = {}
local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }
local UNESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

-- MoonSharp's `%c` looks only at a character's low byte.
local function escape(found)
  return ESCAPES[found] or found:byte() < 32 and string.format("\\u%04x", found:byte()) or found
end

local function quote(text)
  return '"' .. text:gsub('[%c"\\]', escape) .. '"'
end

function json.encode(value)
  if type(value) == "string" then return quote(value) end
  if type(value) == "number" or type(value) == "boolean" then return tostring(value) end
  if value == nil then return "null" end
  if type(value) ~= "table" or TTS.types.obj(value) then TTS.refuse("JSON cannot hold " .. tostring(value)) end
  local parts, keys = {}, {}
  for key in pairs(value) do keys[#keys + 1] = key end
  if #keys == #value and getmetatable(value) ~= OBJECT then
    for index = 1, #value do parts[index] = json.encode(value[index]) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
  for index, key in ipairs(keys) do parts[index] = quote(tostring(key)) .. ":" .. json.encode(value[key]) end
  return "{" .. table.concat(parts, ",") .. "}"
end

-- MoonSharp's strings are UTF-16, and Lua's are bytes.
local function character(code)
  if #"ü" == 1 or code < 0x80 then return string.char(code) end
  local low = 0x80 + code % 0x40
  if code < 0x800 then return string.char(0xc0 + math.floor(code / 0x40), low) end
  local middle, high = 0x80 + math.floor(code / 0x40) % 0x40, math.floor(code / 0x1000)
  if code < 0x10000 then return string.char(0xe0 + high, middle, low) end
  return string.char(0xf0 + math.floor(high / 0x40), 0x80 + high % 0x40, middle, low)
end

function json.decode(text)
  local at, sub = 1, string.sub
  local function fail() TTS.refuse("this is not JSON, at character " .. at) end
  local function peek()
    local found = sub(text, at, at)
    while found == " " or found == "\n" or found == "\r" or found == "\t" do
      at = at + 1
      found = sub(text, at, at)
    end
    return found
  end
  local function take(wanted)
    local is_there = peek() == wanted
    if is_there then at = at + 1 end
    return is_there
  end
  local function read_code()
    local code = tonumber(sub(text, at, at + 3), 16)
    at = at + 4
    if #"ü" == 1 or code < 0xd800 or code > 0xdbff then return code end
    at = at + 2
    return 0x10000 + (code - 0xd800) * 0x400 + read_code() - 0xdc00
  end
  local function read_string()
    if not take('"') then fail() end
    local parts, from = {}, at
    while true do
      local found = sub(text, at, at)
      if found == "" or found == "\n" then fail() end
      if found == '"' then
        parts[#parts + 1], at = sub(text, from, at - 1), at + 1
        return table.concat(parts)
      elseif found == "\\" then
        local letter = sub(text, at + 1, at + 1)
        parts[#parts + 1], at = sub(text, from, at - 1), at + 2
        parts[#parts + 1] = letter == "u" and character(read_code()) or UNESCAPES[letter] or letter
        from = at
      else
        at = at + 1
      end
    end
  end
  local function read()
    if peek() == '"' then return read_string() end
    local is_object = take("{")
    if is_object or take("[") then
      local result, close = {}, is_object and "}" or "]"
      if take(close) then return setmetatable(result, is_object and OBJECT or nil) end
      repeat
        local key = is_object and read_string() or #result + 1
        if is_object and not take(":") then fail() end
        result[key] = read()
      until not take(",")
      if not take(close) then fail() end
      return result
    end
    local from = at
    while not string.find(",]} \n\r\t", sub(text, at, at), 1, true) do at = at + 1 end
    local word = sub(text, from, at - 1)
    if word == "null" then return nil end
    if word == "true" or word == "false" then return word == "true" end
    return tonumber(word) or fail()
  end
  local value = read()
  if peek() ~= "" then fail() end
  return value
end

TTS.api.JSON = TTS.class("JSON", { encode = { "any", json.encode }, decode = { "str", json.decode } })
