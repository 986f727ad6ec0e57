-- Where objects are. A smooth move and a fall take frames, and nothing collides.

TTS.MOVE_FRAMES = 20

-- `part` is "pos", "rot" or "scale".
function TTS.get(data, part)
  local transform = data.Transform
  return { x = transform[part .. "X"], y = transform[part .. "Y"], z = transform[part .. "Z"] }
end

function TTS.set(data, part, vector)
  if not vector then return end
  local transform, to = data.Transform, TTS.vector(vector)
  transform[part .. "X"], transform[part .. "Y"], transform[part .. "Z"] = to.x, to.y, to.z
end

-- Keeps the object from resting for a while, and then calls `arrive`.
function TTS.travel(thing, arrive)
  thing.moves = (thing.moves or 0) + 1
  TTS.later(TTS.MOVE_FRAMES, function()
    thing.moves = thing.moves - 1
    if not thing.is_leaving then arrive() end
  end)
end

function TTS.glide(thing, part, vector)
  local to = TTS.vector(vector)
  thing[part] = to
  TTS.travel(thing, function()
    if thing[part] ~= to then return end
    thing[part] = nil
    TTS.set(thing.data, part, to)
  end)
end

function TTS.is_face_down(data)
  return math.cos(math.rad(data.Transform.rotZ)) * math.cos(math.rad(data.Transform.rotX)) < 0
end

for name, part in pairs({ Position = "pos", Rotation = "rot", Scale = "scale" }) do
  TTS.method("get" .. name, "", function(thing) return TTS.get(thing.data, part) end)
  TTS.method("set" .. name, "vec", function(thing, to)
    thing[part] = nil
    TTS.set(thing.data, part, to)
  end)
  if part ~= "scale" then
    TTS.method("set" .. name .. "Smooth", "vec bool? bool?", function(thing, to) TTS.glide(thing, part, to) end)
  end
end

TTS.method("flip", "", function(thing)
  local turn = TTS.get(thing.data, "rot")
  TTS.glide(thing, "rot", { turn.x, turn.y, (turn.z + 180) % 360 })
end)
TTS.method("isSmoothMoving", "", function(thing) return thing.pos ~= nil or thing.rot ~= nil end)
TTS.property("is_face_down", function(thing) return TTS.is_face_down(thing.data) end)
TTS.property("held_by_color", function(thing) return thing.held_by end)
TTS.property("resting", function(thing)
  return not thing.is_spawning and not thing.held_by and (thing.moves or 0) == 0
end)
