-- What `tts push` runs in the game. It shares the Global script's state, so it declares only locals.
--
-- The game keeps an object's GUID only if that is free, and nothing may go before its replacement is ready. So a swap
-- spawns each new object twice: first as a hidden spare, and then, once the old one has gone, in its place.

-- luacheck: read globals getObjects getObjectFromGUID spawnObjectJSON sendExternalMessage JSON Wait
---@diagnostic disable: undefined-global

--- One object for another. One that is only laid has no `guid`, and one that only goes has no `body`.
---@class Swap
---@field guid? string Of the old object.
---@field print? number Of the old object, when the table was surveyed.
---@field body? string The members of the new object's JSON, but for those in `own`.
---@field own string Its lock and its script, which a spare must not have.
---@field keeps_state boolean Whether it takes over the state that the old one's script has at the last moment.
---@field position table
---@field rotation? table
---@field old? table
---@field spare? table
---@field new? table
---@field made? string The new object's JSON, as the game gives it back.

local calls = {}

local SECONDS_TO_SPAWN, SECONDS_TO_PUT_DOWN = 15, 2
--- A hand hides a card only once it has noticed it.
local FRAMES_TO_ENTER_A_HAND = 5
local BACKSTAGE, HIDER = { 0, -50, 150 }, "cardwright"

--- Sends answers, and runs steps so that an error in any of them becomes the answer.
---@param ticket string
---@param clear_up fun() Runs before the answer to an error.
local function errand(ticket, clear_up)
  local self, is_over = {}, false

  ---@param head string A line of JSON.
  ---@param objects string[]
  function self.answer(head, objects)
    is_over = true
    sendExternalMessage({ cardwright = ticket, answer = head .. "\n" .. table.concat(objects, ",") })
  end

  --- Gives true once the errand is over, which ends any wait.
  ---@param step function
  ---@param argument? any
  function self.run(step, argument)
    if is_over then return true end
    local is_fine, result = pcall(step, argument)
    if is_fine then return result == true end
    is_over = true
    pcall(clear_up)
    sendExternalMessage({ cardwright = ticket, failure = tostring(result) })
    return true
  end

  ---@param is_met fun(): boolean
  ---@param seconds number
  ---@param go_on fun(is_in_time: boolean)
  function self.await(is_met, seconds, go_on)
    sendExternalMessage({ cardwright = ticket })
    if is_met() then return go_on(true) end
    local function when(is_in_time)
      return function() self.run(go_on, is_in_time) end
    end
    Wait.condition(when(true), function() return self.run(is_met) end, seconds, when(false))
  end

  return self
end

---@param list table[]
---@param is_so fun(item: any): any
---@return boolean
local function all(list, is_so)
  for _, item in ipairs(list) do
    if not is_so(item) then return false end
  end
  return true
end

---@param object? table
---@return boolean
local function exists(object)
  return object ~= nil and not object.isDestroyed()
end

---@param object? table
---@return boolean
local function is_not_spawning(object)
  return not (object and exists(object) and object.spawning)
end

--- A checksum of what an object holds, in order. It changes with a draw or a shuffle.
---@param object table
---@return number
local function print_of(object)
  local sum = object.getQuantity() + 1
  for _, held in ipairs((object.type == "Deck" or object.type == "Bag") and object.getObjects() or {}) do
    for _, byte in ipairs({ ((held.guid or "") .. (held.memo or "")):byte(1, 64) }) do
      sum = (sum * 31 + byte) % 16777213
    end
  end
  return sum
end

--- Answers with every object on the table.
---@param ticket string
function calls.survey(ticket)
  local work = errand(ticket, function() end)
  local function answer()
    local prints, objects = {}, {}
    for _, object in ipairs(getObjects()) do
      if exists(object) and not object.spawning then
        prints[#prints + 1], objects[#objects + 1] = print_of(object), object.getJSON(false)
      end
    end
    work.answer('{"prints":[' .. table.concat(prints, ",") .. "]}", objects)
  end
  work.run(function()
    work.await(function() return all(getObjects(), is_not_spawning) end, SECONDS_TO_SPAWN, answer)
  end)
end

--- Why the old objects cannot go now, and whether waiting may help.
---@param swaps Swap[]
---@return string?, boolean?
local function obstacle(swaps)
  for _, swap in ipairs(swaps) do
    local old = swap.guid and getObjectFromGUID(swap.guid)
    swap.old = old
    if swap.guid and not exists(old) then return "cards keep being moved between piles", false end
    if old and old.held_by_color then return old.held_by_color .. " is holding something that would change", true end
    if old and (old.spawning or old.isSmoothMoving()) then return "something that would change is moving", true end
  end
  local is_as_surveyed = all(swaps, function(swap) return not swap.old or print_of(swap.old) == swap.print end)
  return not is_as_surveyed and "cards keep being drawn or shuffled" or nil, false
end

--- Takes the spares away. Once the old objects have gone, a spare stands in for a new one that has not come.
---@param swaps Swap[]
---@param have_gone boolean
local function clear_up(swaps, have_gone)
  for _, swap in ipairs(swaps) do
    local spare, new = swap.spare, swap.new
    local is_wanted = have_gone and not exists(swap.old) and not (new and is_not_spawning(new))
    if spare and exists(spare) and is_wanted then
      if new then new.destruct() end
      local own = JSON.decode("{" .. swap.own .. '"":0}')
      spare.setPosition(swap.position)
      if swap.rotation then spare.setRotation(swap.rotation) end
      spare.setLuaScript(own.LuaScript or "")
      spare.script_state = own.LuaScriptState or ""
      spare.setLock(own.Locked == true)
      new = spare
    elseif spare and exists(spare) then
      spare.destruct()
    end
    if new and exists(new) then new.attachInvisibleHider(HIDER, false) end
  end
end

--- Makes all of the swaps or none, and answers with the new objects as the game has them.
---@param ticket string
---@param swaps Swap[]
function calls.swap(ticket, swaps)
  local coming, have_gone = {}, false
  local work = errand(ticket, function() clear_up(swaps, have_gone) end)
  local function await_spawning(field, go_on)
    local function have_come() return all(coming, function(swap) return is_not_spawning(swap[field]) end) end
    work.await(have_come, SECONDS_TO_SPAWN, function(is_in_time)
      if not is_in_time then error("the new objects have not spawned after " .. SECONDS_TO_SPAWN .. " seconds", 0) end
      go_on()
    end)
  end

  local function finish()
    local made = {}
    for _, swap in ipairs(coming) do made[#made + 1] = swap.made end
    clear_up(swaps, true)
    work.answer('{"objects":' .. #swaps .. "}", made)
  end

  local function spawn_in_place()
    for _, swap in ipairs(coming) do
      swap.new = spawnObjectJSON({
        json = "{" .. swap.own .. swap.body .. "}", position = swap.position, rotation = swap.rotation,
        callback_function = function(new) work.run(function() swap.made = new.getJSON(false) end) end,
      })
      if swap.new.use_hands then swap.new.attachInvisibleHider(HIDER, true) end
    end
    await_spawning("new", function() Wait.frames(function() work.run(finish) end, FRAMES_TO_ENTER_A_HAND) end)
  end

  local function take_the_old_away()
    local reason = obstacle(swaps)
    if not all(coming, function(swap) return exists(swap.spare) end) then
      reason = "a script on the table removes new objects"
    end
    if reason then
      clear_up(swaps, false)
      return work.answer('{"obstacle":"' .. reason .. '"}', {})
    end
    for _, swap in ipairs(coming) do
      local old = swap.old
      if old then swap.position, swap.rotation = old.getPosition(), old.getRotation() end
      if old and swap.keeps_state then
        swap.own = swap.own .. '"LuaScriptState":' .. JSON.encode(old.getData().LuaScriptState or "") .. ","
      end
    end
    have_gone = true
    for _, swap in ipairs(swaps) do
      if swap.old then swap.old.destruct() end
    end
    -- An object lasts until its frame is over, and its GUID with it.
    Wait.frames(function() work.run(spawn_in_place) end, 2)
  end

  work.run(function()
    for _, swap in ipairs(swaps) do
      if swap.body then
        coming[#coming + 1] = swap
        swap.spare = spawnObjectJSON({ json = '{"Locked":true,' .. swap.body .. "}", position = BACKSTAGE })
        swap.spare.attachInvisibleHider(HIDER, true)
      end
    end
    await_spawning("spare", function()
      work.await(function() return not select(2, obstacle(swaps)) end, SECONDS_TO_PUT_DOWN, take_the_old_away)
    end)
  end)
end

return calls
