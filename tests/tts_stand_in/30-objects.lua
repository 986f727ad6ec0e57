-- Objects: how they come and go, and what scripts may ask of any of them.

TTS.things = {}
TTS.SPAWN_FRAMES = 3

local methods, properties, behind, last_guid = {}, {}, {}, 0

function TTS.types.obj(value)
  return type(value) == "table" and behind[value] ~= nil
end

function TTS.thing(object)
  local thing = behind[object]
  if thing.is_gone then TTS.refuse("the object " .. thing.data.GUID .. " is destroyed") end
  return thing
end

function TTS.method(name, signature, run)
  methods[name] = { signature = signature, run = run }
end

function TTS.property(name, get, set)
  properties[name] = { get = get, set = set }
end

local OBJECT = {
  __index = function(object, key)
    if key == "isDestroyed" then return function() return behind[object].is_leaving == true end end
    if properties[key] then return properties[key].get(TTS.thing(object)) end
    local method = methods[key] or TTS.refuse("an object has no member " .. tostring(key))
    return TTS.checked(key, method.signature, function(...) return method.run(TTS.thing(object), ...) end)
  end,
  __newindex = function(object, key, value)
    local set = properties[key] and properties[key].set or TTS.refuse(tostring(key) .. " cannot be set")
    set(TTS.thing(object), value)
  end,
}

local function first(field, wanted)
  for _, thing in ipairs(TTS.things) do
    if thing.data[field] == wanted then return thing.object end
  end
  return nil
end

function TTS.find(name)
  return assert(first("Nickname", name), "nothing on the table is named " .. name)
end

-- Puts an object on the table at once. A GUID that is taken, even by an object that is leaving, is not given again.
function TTS.place(data)
  while not data.GUID or data.GUID == "" or first("GUID", data.GUID) do
    last_guid = last_guid + 1
    data.GUID = string.format("%06x", 0xf00000 + last_guid)
  end
  local thing = { data = data, object = setmetatable({}, OBJECT) }
  behind[thing.object], TTS.things[#TTS.things + 1] = thing, thing
  return thing
end

function TTS.start_script(thing)
  if (thing.data.LuaScript or "") == "" then return end
  thing.env = TTS.new_env(thing.object)
  TTS.protected(TTS.run, thing.data.LuaScript, thing.env)
  TTS.call(thing.env, "onLoad", thing.data.LuaScriptState or "")
end

function TTS.spawn(data, callback)
  local thing = TTS.place(data)
  thing.is_spawning = true
  TTS.later(TTS.SPAWN_FRAMES, function()
    if thing.is_leaving then return end
    thing.is_spawning = false
    TTS.start_script(thing)
    TTS.emit("onObjectSpawn", thing.object)
    if callback then callback(thing.object) end
  end)
  return thing
end

-- As in Unity, the object lasts until the frame is over.
function TTS.destroy(thing)
  if thing.is_leaving then return end
  thing.is_leaving = true
  TTS.emit("onObjectDestroy", thing.object)
  TTS.call(thing.env, "onDestroy")
  TTS.later(1, function()
    thing.is_gone = true
    table.remove(TTS.things, TTS.index_of(TTS.things, thing))
  end)
end

-- A copy of its data, with its script's state of now.
function TTS.data_of(thing)
  thing.data.LuaScriptState = TTS.call(thing.env, "onSave") or thing.data.LuaScriptState
  return TTS.copy(thing.data)
end

function TTS.objects_where(is_wanted)
  local objects = {}
  for _, thing in ipairs(TTS.things) do
    if is_wanted(thing) then objects[#objects + 1] = thing.object end
  end
  return objects
end

local TYPES = {
  Card = "Card", CardCustom = "Card", Deck = "Deck", DeckCustom = "Deck", Bag = "Bag", Infinite_Bag = "Infinite",
  HandTrigger = "Hand", ScriptingTrigger = "Scripting", Custom_Tile = "Tile", Custom_Token = "Tile",
  Custom_Board = "Board", Custom_Dice = "Dice", Counter = "Counter",
}

function TTS.type_of(thing)
  return TYPES[thing.data.Name] or "Generic"
end

function TTS.has_tag(thing, wanted)
  for _, tag in ipairs(thing.data.Tags or {}) do
    if tag:lower() == wanted:lower() then return true end
  end
  return false
end

-- Declares the members that read and write one field of the data. Any of the names may be nil.
local function field(name, kind, default, variable, getter, setter)
  local function get(thing)
    if thing.data[name] == nil then return default end
    return TTS.copy(thing.data[name])
  end
  local function set(thing, value) thing.data[name] = TTS.copy(value) end
  if variable then TTS.property(variable, get, set) end
  if getter then TTS.method(getter, "", get) end
  if setter then TTS.method(setter, kind, set) end
end

field("Nickname", "str", "", nil, "getName", "setName")
field("Description", "str", "", nil, "getDescription", "setDescription")
field("GMNotes", "str", "", nil, "getGMNotes", "setGMNotes")
field("Tags", "tab", {}, nil, "getTags", "setTags")
field("Locked", "bool", false, "locked", "getLock", "setLock")
field("LuaScript", "str", "", "script_code", "getLuaScript", "setLuaScript")
field("LuaScriptState", "str", "", "script_state")
field("Memo", "str", nil, "memo")
field("Hands", "bool", false, "use_hands")

local function guid(thing)
  if thing.is_spawning then TTS.refuse("an object has no sure GUID while it is spawning") end
  return thing.data.GUID
end

TTS.property("guid", guid)
TTS.method("getGUID", "", guid)
TTS.property("name", function(thing) return thing.data.Name end)
TTS.property("type", TTS.type_of)
TTS.property("spawning", function(thing) return thing.is_spawning == true end)
TTS.method("hasTag", "str", TTS.has_tag)
TTS.method("destruct", "", TTS.destroy)
TTS.method("setInvisibleTo", "tab", function(thing, colours) thing.invisible_to = TTS.copy(colours) end)
TTS.method("attachInvisibleHider", "str bool tab?", function(thing, id, is_hidden, colours)
  thing.hiders = thing.hiders or {}
  thing.hiders[id] = is_hidden and TTS.copy(colours or {}) or nil
end)

TTS.global("getObjects", "", function() return TTS.objects_where(function() return true end) end)
TTS.global("getObjectFromGUID", "str", function(wanted) return (first("GUID", wanted)) end)
TTS.global("destroyObject", "obj", function(object) TTS.destroy(TTS.thing(object)) end)
TTS.global("getObjectsWithTag", "str", function(tag)
  return TTS.objects_where(function(thing) return TTS.has_tag(thing, tag) end)
end)
