-- Works out which cards must go where, for the table to match a position.

local positions = require("position")
local Places = require("places")

---@class Want
---@field row number
---@field place Place
---@field order number From the bottom of its place.
---@field from? Place Where it lay before, if it has moved.
---@field is_met? boolean

--- A whole heap, or with `index` one of its cards.
---@alias Errand {heap: Heap, index: number?, place: Place, order: number}

---@class Errands
---@field list Errand[] By heap, and in each from the last card to the first.
---@field bases table<Place, Heap> What is in place already, and stays.
---@field lowest table<Place, number> The order of the lowest card that stays.
---@field missing number

--- Which card of which heap meets which want.
---@class Claims
---@field of table<Heap, table<number, Want>>
---@field free table<Heap, table<number, number[]>> By row, the indices of the cards that are left, the topmost last.
local Claims = {}
Claims.__index = Claims

local NONE, STRAY_REACH = {}, 2

---@param heaps Heap[]
---@return Claims
function Claims.new(heaps)
  local claims = setmetatable({ of = {}, free = {} }, Claims)
  for _, heap in ipairs(heaps) do
    local free, count = {}, #heap.rows
    for step = 1, count do
      local index = heap.is_face_down and count + 1 - step or step
      local row = heap.rows[index]
      if row then
        free[row] = free[row] or {}
        table.insert(free[row], index)
      end
    end
    claims.of[heap], claims.free[heap] = {}, free
  end
  return claims
end

--- Meets the want from the first of these heaps that can. A card that stays is the lowest copy, and not the topmost.
---@param want Want
---@param heaps? Heap[]
---@param stays? boolean
function Claims:meet(want, heaps, stays)
  for _, heap in ipairs(not want.is_met and heaps or NONE) do
    local indices = self.free[heap][want.row]
    if indices and #indices > 0 then
      self.of[heap][table.remove(indices, stays and 1 or #indices)], want.is_met = want, true
      return
    end
  end
end

--- The heaps that have some of these cards: those in play first, and then those that are most nearly what is wanted.
---@param wants Want[] Of one place.
---@param heaps Heap[]
---@param tiers table<Heap, number>
---@return Heap[]
function Claims:sources(wants, heaps, tiers)
  local sources, ranks, counts = {}, {}, {}
  for _, want in ipairs(wants) do counts[want.row] = (counts[want.row] or 0) + 1 end
  for _, heap in ipairs(heaps) do
    local useful = 0
    for row, indices in next, self.free[heap] do useful = useful + math.min(#indices, counts[row] or 0) end
    if useful > 0 then
      sources[#sources + 1] = heap
      local distance = math.floor(Places.distance(heap, wants[1].place))
      ranks[heap] = ((tiers[heap] * 1e4 + #heap.rows - 2 * useful) * 1e3 + distance) * 1e4 + heap.number
    end
  end
  table.sort(sources, function(one, other) return ranks[one] < ranks[other] end)
  return sources
end

local IN_PLAY, IN_BOX, SPARE = 1, 2, 3

---@param heap Heap
---@param strays Point[]
---@return number
local function tier_of(heap, strays)
  if heap.place then return heap.place.zone == positions.BOX and IN_BOX or IN_PLAY end
  for _, stray in ipairs(strays) do
    if Places.distance(heap, stray) < STRAY_REACH then return IN_PLAY end
  end
  return SPARE
end

--- By place: all the heaps there, and those that lie as they should. On the table that is one at most.
---@param heaps Heap[]
---@return table<Place, Heap[]>, table<Place, Heap[]>
local function by_place(heaps)
  local there, settled = {}, {}
  for _, heap in ipairs(heaps) do
    local place = heap.place
    if place then
      there[place], settled[place] = there[place] or {}, settled[place] or {}
      table.insert(there[place], heap)
      local own = settled[place]
      if place.colour then
        own[#own + 1] = heap
      elseif heap.is_face_down ~= place.is_open and (not own[1] or #own[1].rows < #heap.rows) then
        own[1] = heap
      end
    end
  end
  return there, settled
end

--- A card that has moved comes from where it lay, and not from a copy, which would tell everybody what it is.
---@param wants Want[]
---@param heaps Heap[]
---@param tiers table<Heap, number>
---@return Claims, table<Place, Heap[]> settled
local function claim_all(wants, heaps, tiers)
  local claims, there, settled = Claims.new(heaps), by_place(heaps)
  for _, want in ipairs(wants) do
    if want.from then claims:meet(want, there[want.from]) end
  end
  local lacking, places = {}, {}
  for _, want in ipairs(wants) do
    claims:meet(want, settled[want.place], true)
    if not want.is_met then
      if not lacking[want.place] then places[#places + 1] = want.place end
      lacking[want.place] = lacking[want.place] or {}
      table.insert(lacking[want.place], want)
    end
  end
  for _, place in ipairs(places) do
    local sources = claims:sources(lacking[place], heaps, tiers)
    for _, want in ipairs(lacking[place]) do claims:meet(want, sources) end
  end
  return claims, settled
end

---@param errands Errands
---@param heap Heap
---@param claimed table<number, Want>
---@param home? Place Where it lies, if it lies as it should.
---@param spare_to? Place
local function add_errands(errands, heap, claimed, home, spare_to)
  local own, is_one_way = {}, true
  for index = #heap.rows, 1, -1 do
    local want = claimed[index]
    local place, order = want and want.place or heap.rows[index] and spare_to, want and want.order or math.huge
    if place and place ~= home then
      own[#own + 1] = { heap = heap, index = index, place = place, order = order }
      is_one_way = is_one_way and place == own[1].place
    elseif home then
      errands.bases[home], errands.lowest[home] = heap, math.min(errands.lowest[home] or order, want and order or 0)
    end
  end
  if #own == #heap.rows and is_one_way and (#own == 1 or not own[1].place.colour) then
    own = { { heap = heap, place = own[1].place, order = own[1].order } }
  end
  for _, errand in ipairs(own) do table.insert(errands.list, errand) end
end

--- Cards in play that are wanted nowhere go to the box; with `how.only_from`, only those of that place.
---@param wants Want[]
---@param heaps Heap[]
---@param how {box: Place, strays: Point[], only_from: Place?, is_busy: fun(object: table): boolean}
---@return Errands
return function(wants, heaps, how)
  local errands, tiers = { list = {}, bases = {}, lowest = {}, missing = 0 }, {}
  for _, heap in ipairs(heaps) do tiers[heap] = tier_of(heap, how.strays) end
  local claims, settled = claim_all(wants, heaps, tiers)
  for _, want in ipairs(wants) do errands.missing = errands.missing + (want.is_met and 0 or 1) end
  for _, heap in ipairs(heaps) do
    local home = heap.place and positions.index_of(settled[heap.place], heap) and heap.place
    local is_swept = tiers[heap] ~= SPARE and (not how.only_from or heap.place == how.only_from)
    local spare_to = is_swept and how.box or nil
    if not how.is_busy(heap.object) then add_errands(errands, heap, claims.of[heap], home, spare_to) end
  end
  return errands
end
