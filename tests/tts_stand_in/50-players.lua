-- Players, their hands, and what they do with the mouse.

local seated = {}

local function hand_zones(colour)
  return TTS.objects_where(function(thing) return thing.data.FogColor == colour and TTS.type_of(thing) == "Hand" end)
end

local function hand_zone(colour, index)
  return TTS.thing(hand_zones(colour)[index or 1] or TTS.refuse(colour .. " has no such hand zone"))
end

local function axes(zone)
  local turn = math.rad(zone.data.Transform.rotY)
  return { x = math.cos(turn), y = 0, z = -math.sin(turn) }, { x = math.sin(turn), y = 0, z = math.cos(turn) }
end

-- How far to the right of a zone's middle a position is, or nil if it is outside.
function TTS.across(zone, position)
  local middle, size = TTS.get(zone.data, "pos"), TTS.get(zone.data, "scale")
  local right, forward = axes(zone)
  local x, y, z = position.x - middle.x, position.y - middle.y, position.z - middle.z
  local across, along = x * right.x + z * right.z, x * forward.x + z * forward.z
  local is_inside = math.abs(across) <= size.x / 2 and math.abs(y) <= size.y / 2 and math.abs(along) <= size.z / 2
  return is_inside and across or nil
end

local function in_hand(zone)
  local function across(thing) return TTS.across(zone, TTS.get(thing.data, "pos")) end
  local objects = TTS.objects_where(function(thing)
    return thing.data.Hands and not thing.is_leaving and not thing.held_by and across(thing)
  end)
  table.sort(objects, function(a, b) return across(TTS.thing(a)) < across(TTS.thing(b)) end)
  return objects
end

TTS.occupants.Hand = in_hand

local function deal(thing, colour, index, from_bottom)
  local zone = hand_zone(colour, index)
  local middle, right, width = TTS.get(zone.data, "pos"), axes(zone), zone.data.Transform.scaleX
  zone.dealt = (zone.dealt or 0) + 1
  local offset = width * (0.5 - 10 / (zone.dealt + 10))
  if TTS.type_of(thing) ~= "Card" then thing = TTS.take(thing, { top = not from_bottom }) end
  if not thing then return end
  TTS.glide(thing, "pos", { middle.x + right.x * offset, middle.y, middle.z + right.z * offset })
  TTS.glide(thing, "rot", { 0, (zone.data.Transform.rotY + 180) % 360, 0 })
end

TTS.method("deal", "int colour? int? bool?", function(thing, count, colour, index, from_bottom)
  for _ = 1, count do
    for _, each in ipairs(colour and { colour } or seated) do
      if not thing then return end
      local is_last = TTS.type_of(thing) == "Card"
      deal(thing, each, index, from_bottom)
      thing = not is_last and (thing.remainder and TTS.thing(thing.remainder) or thing)
    end
  end
end)

-- By colour. `TTS.player_functions[colour]` takes more members, as `TTS.class` has them.
local players = {}
TTS.player_functions = {}

for _, colour in ipairs(TTS.COLOURS) do
  TTS.player_functions[colour] = {
    getHandCount = { "", function() return #hand_zones(colour) end },
    getHandObjects = { "int?", function(index) return in_hand(hand_zone(colour, index)) end },
    getHandTransform = { "int?", function(index)
      local zone = hand_zone(colour, index)
      local right, forward = axes(zone)
      return {
        position = TTS.get(zone.data, "pos"), rotation = TTS.get(zone.data, "rot"), scale = TTS.get(zone.data, "scale"),
        right = right, forward = forward, up = { x = 0, y = 1, z = 0 },
      }
    end },
  }
  local player = TTS.class("Player." .. colour, TTS.player_functions[colour], {
    color = function() return colour end,
    seated = function() return TTS.index_of(seated, colour) ~= nil end,
    steam_name = function() return colour .. "'s player" end,
  })
  players[colour] = function() return player end
end

TTS.api.Player = TTS.class("Player", {
  getColors = { "", function() return TTS.copy(TTS.COLOURS) end },
  getPlayers = { "", function()
    local all = {}
    for index, colour in ipairs(seated) do all[index] = players[colour]() end
    return all
  end },
}, players)
TTS.global("getSeatedPlayers", "", function() return TTS.copy(seated) end)

function TTS.sit(colour)
  seated[#seated + 1] = colour
  TTS.emit("onPlayerChangeColor", colour)
end

function TTS.pick_up(colour, object)
  TTS.thing(object).held_by = colour
  TTS.emit("onObjectPickUp", colour, object)
end

-- The object falls from above `position`. With `onto`, a card, deck or bag, it then goes into that.
function TTS.drop(colour, object, position, onto)
  local thing, to = TTS.thing(object), TTS.vector(position)
  thing.held_by, thing.pos = nil, nil
  TTS.set(thing.data, "pos", { to.x, to.y + 2, to.z })
  TTS.travel(thing, function()
    if onto then TTS.put(TTS.thing(onto), thing) else TTS.set(thing.data, "pos", to) end
  end)
  TTS.emit("onObjectDrop", colour, object)
end
