-- Objects to and from data, and the whole table to and from a save.

-- In a script's tables, the keys of `CustomDeck` and `States` are numbers. In JSON they are strings.
local function rekey(data, convert)
  for _, field in ipairs({ "CustomDeck", "States" }) do
    if data[field] and next(data[field]) then
      local converted = {}
      for key, value in pairs(data[field]) do converted[convert(key)] = value end
      data[field] = converted
    end
  end
  for _, field in ipairs({ "ContainedObjects", "ChildObjects", "States" }) do
    for _, inner in pairs(data[field] or {}) do rekey(inner, convert) end
  end
  return data
end

local function check_deck(data)
  if data.Name ~= "Deck" and data.Name ~= "DeckCustom" or not data.ContainedObjects then return end
  if #data.ContainedObjects < 2 then TTS.refuse("a deck holds two cards or more") end
  if #data.DeckIDs ~= #data.ContainedObjects then TTS.refuse("a deck's DeckIDs must list its cards") end
end

local function spawn(name, source, kind, read)
  TTS.global(name, "tab", function(parameters)
    local types = { [source] = kind, position = "vec?", rotation = "vec?", scale = "vec?", callback_function = "fun?" }
    TTS.fields(name, parameters, types)
    local data = read(parameters[source])
    if type(data.Name) ~= "string" or type(data.Transform) ~= "table" then
      TTS.refuse(name .. " needs a Name and a Transform")
    end
    check_deck(data)
    TTS.set(data, "pos", parameters.position)
    TTS.set(data, "rot", parameters.rotation)
    TTS.set(data, "scale", parameters.scale)
    return TTS.spawn(data, parameters.callback_function).object
  end)
end

spawn("spawnObjectJSON", "json", "str", TTS.json.decode)
spawn("spawnObjectData", "data", "tab", function(data)
  return rekey(TTS.copy(data), function(key)
    return type(key) == "number" and tostring(key) or TTS.refuse("the key " .. key .. " must be a number")
  end)
end)

TTS.method("getData", "", function(thing) return rekey(TTS.data_of(thing), tonumber) end)
TTS.method("getJSON", "bool?", function(thing) return TTS.json.encode(TTS.data_of(thing)) end)

-- All of the save but its objects.
TTS.envelope = {}

-- Takes a save or a saved object, as JSON or as a table. Whatever was on the table goes.
function TTS.load(save)
  TTS.stop_waiting()
  for _, thing in ipairs(TTS.things) do thing.is_leaving, thing.is_gone = true, true end
  TTS.things, TTS.global_env = {}, TTS.new_env()
  TTS.envelope = type(save) == "string" and TTS.json.decode(save) or TTS.copy(save)
  for _, data in ipairs(TTS.envelope.ObjectStates) do TTS.place(data) end
  TTS.envelope.ObjectStates = nil
  TTS.protected(TTS.execute, TTS.envelope.LuaScript or "")
  TTS.call(TTS.global_env, "onLoad", TTS.envelope.LuaScriptState or "")
  for _, thing in ipairs({ table.unpack(TTS.things) }) do TTS.start_script(thing) end
end

function TTS.save()
  local save = TTS.copy(TTS.envelope)
  save.ObjectStates, save.LuaScriptState = {}, TTS.call(TTS.global_env, "onSave") or save.LuaScriptState
  for _, thing in ipairs(TTS.things) do
    if not thing.is_leaving then table.insert(save.ObjectStates, TTS.data_of(thing)) end
  end
  return save
end
