-- Decks and bags. A deck's first card is on top when it lies face down, and a bag gives its last object first.

local function contents(thing)
  local kind = TTS.type_of(thing)
  if kind ~= "Deck" and kind ~= "Bag" and kind ~= "Infinite" then TTS.refuse("a " .. kind .. " holds nothing") end
  if thing.is_leaving then TTS.refuse("the container is destroyed") end
  thing.data.ContainedObjects = thing.data.ContainedObjects or {}
  return thing.data.ContainedObjects
end

local function list_cards(thing)
  if TTS.type_of(thing) ~= "Deck" then return end
  local ids, sheets = {}, {}
  for index, card in ipairs(thing.data.ContainedObjects) do
    local key = tostring(math.floor(card.CardID / 100))
    ids[index], sheets[key] = card.CardID, TTS.copy(thing.data.CustomDeck[key] or (card.CustomDeck or {})[key])
  end
  thing.data.DeckIDs, thing.data.CustomDeck = ids, sheets
end

local function is_first_on_top(thing)
  return TTS.type_of(thing) == "Deck" and TTS.is_face_down(thing.data)
end

local function leave(thing, data, position, rotation, callback)
  TTS.set(data, "pos", position)
  TTS.set(data, "rot", rotation)
  local taken = TTS.spawn(data, callback)
  TTS.emit("onObjectLeaveContainer", thing.object, taken.object)
  return taken
end

local function chosen(thing, parameters)
  local held = contents(thing)
  if parameters.guid and parameters.index then TTS.refuse("takeObject takes an index or a guid, never both") end
  for index, data in ipairs(held) do
    if parameters.index == index - 1 or parameters.guid and parameters.guid == data.GUID then return index end
  end
  if parameters.guid or parameters.index then TTS.refuse("the container holds no such object") end
  return is_first_on_top(thing) == (parameters.top ~= false) and 1 or #held
end

function TTS.take(thing, parameters)
  local held, index = contents(thing), chosen(thing, parameters)
  if #held == 0 then return nil end
  local data = TTS.type_of(thing) == "Infinite" and TTS.copy(held[index]) or table.remove(held, index)
  local from, turn = TTS.get(thing.data, "pos"), TTS.get(thing.data, "rot")
  local to = parameters.position or { from.x + 2, from.y, from.z }
  local rotation = parameters.rotation or { turn.x, turn.y, parameters.flip and (turn.z + 180) % 360 or turn.z }
  local is_smooth = parameters.smooth ~= false
  list_cards(thing)
  local taken = leave(thing, data, is_smooth and from or to, rotation, parameters.callback_function)
  if is_smooth then TTS.glide(taken, "pos", to) end
  if TTS.type_of(thing) == "Deck" and #held == 1 then
    thing.remainder = leave(thing, table.remove(held), from, turn).object
    TTS.destroy(thing)
  end
  return taken
end

local function enter(thing, other, index)
  local held, data = contents(thing), TTS.data_of(other)
  local is_deck = TTS.type_of(thing) == "Deck"
  if is_deck and not data.CardID and not data.DeckIDs then TTS.refuse("a deck holds only cards") end
  local is_on_top = not is_deck or data.Transform.posY > thing.data.Transform.posY
  index = index and index + 1 or is_on_top == is_first_on_top(thing) and 1 or #held + 1
  if TTS.type_of(thing) ~= "Infinite" or #held == 0 then
    local entering = is_deck and data.ContainedObjects or { data }
    for offset, each in ipairs(entering) do table.insert(held, index + offset - 1, each) end
  end
  list_cards(thing)
  TTS.emit("onObjectEnterContainer", thing.object, other.object)
  TTS.destroy(other)
end

-- Gives the container, which is a new deck if `thing` is a card.
function TTS.put(thing, other, index)
  if other.is_leaving then TTS.refuse("the object is destroyed") end
  if TTS.type_of(thing) == "Card" then
    local card = thing
    thing = TTS.spawn({ Name = "Deck", Transform = TTS.copy(card.data.Transform), CustomDeck = {} })
    enter(thing, card)
  end
  enter(thing, other, index)
  return thing
end

-- The stand-in's own generator, so that every interpreter shuffles alike.
TTS.seed = 1

local function shuffle(thing)
  local held = contents(thing)
  for last = #held, 2, -1 do
    TTS.seed = TTS.seed * 16807 % 2147483647
    local other = TTS.seed % last + 1
    held[last], held[other] = held[other], held[last]
  end
  list_cards(thing)
end

TTS.method("shuffle", "", shuffle)
TTS.method("putObject", "obj int?", function(thing, object, index)
  return TTS.put(thing, TTS.thing(object), index).object
end)
TTS.method("takeObject", "tab?", function(thing, parameters)
  TTS.fields("takeObject", parameters or {}, {
    position = "vec?", rotation = "vec?", flip = "bool?", guid = "str?", index = "int?", top = "bool?",
    smooth = "bool?", callback_function = "fun?",
  })
  local taken = TTS.take(thing, parameters or {})
  return taken and taken.object
end)
TTS.method("getQuantity", "", function(thing)
  local kind = TTS.type_of(thing)
  return (kind == "Deck" or kind == "Bag") and #(thing.data.ContainedObjects or {}) or -1
end)
TTS.property("remainder", function(thing) return thing.remainder end)

-- What `getObjects` gives for each type of object that is not a container, such as a zone.
TTS.occupants = {}

TTS.method("getObjects", "bool?", function(thing, ignore_tags)
  local occupants = TTS.occupants[TTS.type_of(thing)]
  if occupants then return occupants(thing, ignore_tags) end
  local entries = {}
  for index, data in ipairs(contents(thing)) do
    entries[index] = {
      index = index - 1, guid = data.GUID or "", name = (data.Nickname or "") ~= "" and data.Nickname or data.Name,
      description = data.Description or "", gm_notes = data.GMNotes or "", memo = data.Memo,
      tags = TTS.copy(data.Tags or {}), lua_script = data.LuaScript or "", lua_script_state = data.LuaScriptState or "",
    }
  end
  return entries
end)
