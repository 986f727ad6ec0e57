-- Each script has globals of its own: the game's libraries, and the API.

local LIBRARY = {
  "assert", "error", "select", "type", "tonumber", "tostring", "pcall", "xpcall", "next", "ipairs", "pairs",
  "setmetatable", "getmetatable", "rawset", "rawget", "rawequal", "rawlen", "bit32", "coroutine", "math", "string",
  "table", "_VERSION",
}

-- By their text, as `function(_ENV)`. MoonSharp has no `load`, so a transcript fills this beforehand.
TTS.compiled = {}

function TTS.run(text, env)
  if not TTS.compiled[text] then
    TTS.compiled[text] = assert(load("return function(_ENV, ...) " .. text .. "\nend", "=script"))()
  end
  return TTS.compiled[text](env)
end

function TTS.new_env(object)
  local env = { self = object, os = { clock = os.clock, difftime = os.difftime, date = os.date, time = os.time } }
  for _, name in ipairs(LIBRARY) do env[name] = _G[name] end
  env._G = env
  env.type = function(value) return TTS.types.obj(value) and "userdata" or type(value) end
  return setmetatable(env, { __index = TTS.api })
end

TTS.global_env = TTS.new_env()

function TTS.execute(text)
  return TTS.run(text, TTS.global_env)
end

-- Calls one script's handler, if it has one.
function TTS.call(env, event, ...)
  local handler = env and rawget(env, event)
  if handler then return TTS.protected(handler, ...) end
  return nil
end

function TTS.emit(event, ...)
  TTS.call(TTS.global_env, event, ...)
  for _, thing in ipairs({ table.unpack(TTS.things) }) do TTS.call(thing.env, event, ...) end
end
