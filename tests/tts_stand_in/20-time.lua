-- Frames, and work that waits for them.

local FRAMES_A_SECOND = 60
local waiting, last_id = {}, 0
TTS.frame = 0

-- The game shows an error in a handler or a callback, and goes on.
function TTS.protected(run, ...)
  local ok, result = pcall(run, ...)
  if ok then return result end
  TTS.errors[#TTS.errors + 1] = tostring(result)
  return nil
end

-- Calls `step` in each later frame, until it gives something other than false.
local function poll(step, is_endless)
  last_id = last_id + 1
  waiting[#waiting + 1] = { id = last_id, step = step, is_endless = is_endless }
  return last_id
end

local function repeated(frames, times, run)
  local due = TTS.frame + frames
  return poll(function()
    if TTS.frame < due then return false end
    due, times = TTS.frame + frames, times - 1
    run()
    return times == 0
  end, times < 0)
end

function TTS.later(frames, run)
  return repeated(frames, 1, run)
end

function TTS.frames(count)
  for _ = 1, count do
    TTS.frame = TTS.frame + 1
    for index = 1, #waiting do
      local wait = waiting[index]
      if not wait.is_over and TTS.protected(wait.step) ~= false then wait.is_over = true end
    end
    for index = #waiting, 1, -1 do
      if waiting[index].is_over then table.remove(waiting, index) end
    end
  end
end

function TTS.is_busy()
  for _, wait in ipairs(waiting) do
    if not (wait.is_endless or wait.is_over) then return true end
  end
  return false
end

function TTS.settle()
  local limit = TTS.frame + 120 * FRAMES_A_SECOND
  while TTS.is_busy() do
    assert(TTS.frame < limit, "something is still waiting after two minutes")
    TTS.frames(1)
  end
end

function TTS.stop_waiting()
  for _, wait in ipairs(waiting) do wait.is_over = true end
end

TTS.api.Wait = TTS.class("Wait", {
  frames = { "fun int?", function(run, frames) return TTS.later(frames or 1, run) end },
  time = { "fun num int?", function(run, seconds, times)
    return repeated(seconds * FRAMES_A_SECOND, times or 1, run)
  end },
  condition = { "fun fun num? fun?", function(run, condition, timeout, on_timeout)
    local due = timeout and TTS.frame + timeout * FRAMES_A_SECOND
    return poll(function()
      if condition() then
        run()
      elseif not due or TTS.frame < due then
        return false
      elseif on_timeout then
        on_timeout()
      end
      return true
    end)
  end },
  stop = { "int", function(id)
    for _, wait in ipairs(waiting) do
      if wait.id == id then wait.is_over = true end
    end
  end },
})

TTS.api.Time = TTS.class("Time", {}, { time = function() return TTS.frame / FRAMES_A_SECOND end })
