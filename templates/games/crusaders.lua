-- Crusaders, for the referee in Tabletop Simulator. Its cards' cells are spelt as in the shipped table.
-- All that it says is the game's record, in Crusaders' own notation; a remark is a comment there.

title("Crusaders")
seats(2)

zone("deck", { per = "seat", seen_by = "nobody" })
zone("creatures", { per = "seat", seen_by = "nobody" })
zone("spoils", { per = "seat", seen_by = "nobody" })
zone("hand", { per = "seat", seen_by = "owner" })
-- Front first, with camouflaged cards after their host. As the first row, it lies on the table's snap points.
zone("lineup", { per = "seat" })
-- The part of a hand that came back by Fear. All have seen it, and face up it keeps its counters.
zone("fled", { per = "seat" })
zone("discard", { per = "seat" })

counter("started", { start = false })
counter("spoil_played", { start = false })
counter("at_war", { per = "seat", start = false })
-- A unit's damage is on its host.
counter("damage", { per = "card" })
counter("attack_change", { per = "card" })
counter("defense_change", { per = "card" })
-- Its number in the lineup, without which two copies there would be one choice.
counter("place", { per = "card" })
counter("beside", { per = "card", start = false })
-- The abilities that it has used in this turn, and Maker if it ever has.
counter("used", { per = "card", start = "" })

rule("C1", "a deck has exactly 20 cards")
rule("C2", "a deck has at least 2 spoils")
rule("C3", "a deck has at least 3 creatures")
rule("C4", "a deck has exactly one Declaration")
rule("C5", "a deck has at most 2 cards of one name")
rule("C6", "a deck has only one card of a name that has Status")
rule("C7", "both players line up 3 creatures, front first, before the first turn")
rule("C8", "in your turn, play spoils, place creatures and use abilities in any order")
rule("C9", "draw only when a card says so, and place creatures at the back")
rule("C10", "after a Declaration, every turn ends with an attack on the enemy's front")
rule("C11", "a unit whose damage reaches its defense is discarded")
rule("C12", "a player whose lineup is empty loses")
rule("C13", "Forced Alliance draws and places a creature while its unit is last")
rule("C14", "Association switches two of your hosts that both have it, once a turn")
rule("C15", "Diving switches with the unit behind, once a turn")
rule("C16", "Camouflage joins the last unit, and only a host's abilities are used")
rule("C17", "Fear returns a creature to your hand until your next turn, unless it is your lineup's only card")
rule("C18", "no card can move a unit with Discipline")
rule("C19", "Control switches one of the two units ahead with one of the two behind, once a turn")
rule("C20", "Ferocity gives 60 more attack while 40 or more below the printed defense")
rule("C21", "Maker draws 2 spoils, once a game")

house_rule("attackers", { "front", "all" }, "the whole lineup's attack hits the enemy front")
house_rule("war", { "shared", "own" }, "a player attacks only after their own Declaration")
house_rule("spoils-per-turn", { "any", "1" }, "one spoil a turn, the Declaration included")
house_rule("fear", { "heals", "keeps-damage" }, "a creature keeps its damage and stat changes in the hand")
house_rule("declaration-counts", { "yes", "no" }, "a deck needs two spoils besides the Declaration")
house_rule("declaration", { "shuffled", "in-hand" }, "the Declaration is one of the two opening spoils")

local OPENING_CREATURES, OPENING_SPOILS, MAKER_DRAWS, CONTROL_REACH = 3, 2, 2, 2
local FEROCITY_WOUND, FEROCITY_BONUS = 40, 60

---@param text string?
---@param word string
---@return boolean
local function mentions(text, word)
  return text ~= nil and #text >= #word and (text == word or text:find(word, 1, true) ~= nil)
end

-- Names in the record -------------------------------------------------------------------------------------------------

---@param name string
---@return string
local function quoted(name)
  return name:find("[,:#()%[%]]") and '"' .. name .. '"' or name
end

---@param card Card
---@return boolean
local function has_plain_name(card)
  return card.name ~= "" and not card.name:find('["\n]')
end

--- By its id, if its name would not find it.
---@param card Card
---@return string
local function written(card)
  local is_named, name = has_plain_name(card), card.name:lower()
  for _, other in ipairs(game.cards) do
    if #other.name == #name and other.id ~= card.id and other.name:lower() == name then is_named = false end
  end
  return quoted(is_named and card.name or card.id)
end

--- `Wolf` for the frontmost card of that name in its lineup, and `Wolf (2)` for the next.
---@param card Card
---@return string
local function standing_name(card)
  local key, copy = has_plain_name(card) and "name" or "id", 0
  for _, other in ipairs(card.zone:cards()) do
    if other[key]:lower() == card[key]:lower() then copy = copy + 1 end
    if other == card then break end
  end
  return quoted(card[key]) .. (copy > 1 and " (" .. copy .. ")" or "")
end

-- Lineups -------------------------------------------------------------------------------------------------------------

--- A host, and then the cards beside it.
---@alias Unit Card[]

---@param seat Seat
---@return Unit[]
local function units_of(seat)
  local units = {}
  for _, card in ipairs(seat.lineup:cards()) do
    if not card.beside then units[#units + 1] = {} end
    local unit = units[#units]
    unit[#unit + 1] = card
  end
  return units
end

--- Puts the lineup's cards in this order.
---@param seat Seat
---@param units Unit[]
local function arrange(seat, units)
  local place = 0
  for _, unit in ipairs(units) do
    for at, card in ipairs(unit) do
      place = place + 1
      card:move_to(seat.lineup)
      card.place = place
      card.beside = at > 1
    end
  end
end

--- Which of the units holds the card.
---@param units Unit[]
---@param card Card
---@return number
local function unit_with(units, card)
  local left = card.place
  for at, unit in ipairs(units) do
    left = left - #unit
    if left <= 0 then return at end
  end
  return #units
end

---@param unit Unit
---@param key string A column or a counter.
---@return number
local function sum(unit, key)
  local total = 0
  for _, card in ipairs(unit) do total = total + card[key] end
  return total
end

--- C11, C16 and C20.
---@param unit Unit
---@return number
local function attack_of(unit)
  local wound = unit[1].damage - sum(unit, "defense_change")
  local is_fierce = wound >= FEROCITY_WOUND and mentions(unit[1].abilities, "Ferocity")
  return math.max(0, sum(unit, "attack") + sum(unit, "attack_change")) + (is_fierce and FEROCITY_BONUS or 0)
end

--- C9 and C16: to the back, or beside the last unit.
---@param seat Seat
---@param card Card
local function place(seat, card)
  local units = mentions(card.abilities, "Camouflage") and units_of(seat) or {}
  card:move_to(seat.lineup)
  card.place = #seat.lineup
  card.beside = #units > 0
  if #units > 0 then
    local host = units[#units][1]
    host.damage = host.damage + card.damage
    card.damage = 0
  end
end

--- C18.
---@param unit Unit
local function expect_movable(unit)
  for _, card in ipairs(unit) do
    if mentions(card.abilities, "Discipline") then
      refuse("C18", card.name .. " has Discipline, so no card can move its unit")
    end
  end
end

---@param seat Seat
---@param one Card
---@param other Card
local function switch(seat, one, other)
  local units = units_of(seat)
  local first, second = unit_with(units, one), unit_with(units, other)
  if first == second then refuse("C8", "a switch needs two different units") end
  expect_movable(units[first])
  expect_movable(units[second])
  units[first], units[second] = units[second], units[first]
  arrange(seat, units)
end

---@param card Card
local function restore(card)
  for _, key in ipairs({ "damage", "attack_change", "defense_change" }) do card[key] = 0 end
end

--- C11.
---@param seat Seat
local function discard_fallen(seat)
  local units, left = units_of(seat), {}
  for _, unit in ipairs(units) do
    if unit[1].damage < sum(unit, "defense") + sum(unit, "defense_change") then
      left[#left + 1] = unit
    else
      for _, card in ipairs(unit) do
        say("# C11:", seat .. "'s", written(card), "is discarded")
        card:move_to(seat.discard)
        restore(card)
        card.beside = false
      end
    end
  end
  if #left < #units then arrange(seat, left) end
end

--- C11 and C12, after a move that may have harmed this seat's lineup, or both.
---@param ... Seat
local function settle(...)
  local beaten = {}
  for _, seat in ipairs({ ... }) do
    discard_fallen(seat)
    if #seat.lineup == 0 then
      say("# C12:", seat .. "'s lineup is empty")
      beaten[#beaten + 1] = seat
    end
  end
  if #beaten > 0 then finish(#beaten == 1 and beaten[1].next or {}) end
end

-- Decks and the set-up ------------------------------------------------------------------------------------------------

decks({
  size = 20,
  check = function(deck)
    local declarations, spoils = deck:count({ type = "declaration" }), deck:count({ type = "spoil" })
    if spoils + (game.house["declaration-counts"] == "yes" and declarations or 0) < OPENING_SPOILS then refuse("C2") end
    if deck:count({ type = "creature" }) < OPENING_CREATURES then refuse("C3") end
    if declarations ~= 1 then refuse("C4") end
    local copies = {}
    for _, card in ipairs(deck:cards()) do
      local name = card.name:lower()
      copies[name] = (copies[name] or 0) + 1
      if copies[name] > 2 then refuse("C5", "a deck may hold only 2 cards named " .. card.name) end
    end
    for _, card in ipairs(deck:cards()) do
      if copies[card.name:lower()] > 1 and mentions(card.abilities, "Status") then
        refuse("C6", card.name .. " has Status, so a deck may hold only 1")
      end
    end
  end,
})

--- C7.
setup(function()
  local settings = {}
  for _, name in ipairs({ "attackers", "war", "spoils-per-turn", "fear", "declaration-counts", "declaration" }) do
    settings[#settings + 1] = name .. "=" .. game.house[name]
  end
  say("Game: Crusaders")
  say("Rules:", table.concat(settings, ", "))
  for _, seat in ipairs(game.seats) do
    for _, card in ipairs(seat.deck:cards()) do
      local is_held = card.type == "declaration" and game.house.declaration == "in-hand"
      card:move_to(is_held and seat.hand or card.type == "creature" and seat.creatures or seat.spoils)
    end
    seat.creatures:shuffle()
    seat.spoils:shuffle()
    seat.spoils:deal(seat.hand, OPENING_SPOILS - #seat.hand)
    seat.creatures:deal(seat.hand, OPENING_CREATURES)
  end
end)

local function expect_started()
  if not game.started then refuse("C7") end
end

--- C7, once the last of the opening creatures is placed.
---@param seat Seat
local function finish_lineup(seat)
  local names = {}
  for at, card in ipairs(seat.lineup:cards()) do names[at] = written(card) end
  say(seat, "lineup", table.concat(names, ", "))
  settle(seat)
  if seat.next.hand:has({ type = "creature" }) then
    game.turn = seat.next
  else
    game.started = true
    game.turn = game.seats[roll(2)]
    say(game.turn, "starts")
  end
end

-- Creatures -----------------------------------------------------------------------------------------------------------

--- Of the copies of a card that came back by Fear and may be placed, the one held longest.
---@param seat Seat
---@param card Card
---@return Card?
local function known_copy(seat, card)
  for _, other in ipairs(seat.fled:cards()) do
    if other.id == card.id and not mentions(other.used, "Fear") then return other end
  end
end

move("places", {
  choose = function(seat)
    local cards = seat.fled:cards()
    for _, card in ipairs(seat.hand:cards({ type = "creature" })) do cards[#cards + 1] = card end
    return cards
  end,
  check = function(seat, card)
    if card.zone ~= seat.fled then return end
    if mentions(card.used, "Fear") then refuse("C17", card.name .. " used Fear, and stays back until next turn") end
    local first = known_copy(seat, card) or card
    for _, key in ipairs({ "damage", "attack_change", "defense_change", "used" }) do
      if card[key] ~= first[key] then refuse("C9", "the " .. card.name .. " that you have held longest goes first") end
    end
  end,
  effect = function(seat, card)
    local is_new = card.zone == seat.hand and known_copy(seat, card)
    place(seat, card)
    if game.started then
      say(seat, "places", written(card) .. (is_new and " (new)" or ""))
      settle(seat)
    elseif #seat.lineup == OPENING_CREATURES then
      finish_lineup(seat)
    end
  end,
})

-- Spoils --------------------------------------------------------------------------------------------------------------

---@class Step
---@field verb string
---@field number number
---@field whose Seat
---@field reach? "front"|"all" Without one, the player chooses.
---@field last string Its last word: a pile, or an end of the lineup.
---@field chosen Card[]

---@param seat Seat
---@param text string Such as `damage 20 enemy all`.
---@return Step
local function read_step(seat, text)
  local step, previous = { number = 0, whose = seat, chosen = {} }, nil
  for word in text:gmatch("%S+") do
    if word == "enemy" or word == "opponent" then step.whose = seat.next end
    if word == "all" or word == "front" and previous ~= "to" then step.reach = word end
    step.verb, step.number, step.last = step.verb or word, tonumber(word) or step.number, word
    previous = word
  end
  return step
end

--- For a spoil whose card gives no effect: its player says which of the table's it has.
---@param seat Seat
---@return string
local function state_effect(seat)
  local effects = { "nothing" }
  for _, card in ipairs(game.cards) do effects[#effects + 1] = card.effect end
  return seat:choose(effects, { word = "doing" })
end

--- How many creatures a step chooses, if it has no reach.
local CHOICES = { attack = 1, defense = 1, damage = 1, heal = 1, move = 1, swap = 2 }

--- Every creature is chosen before the first step, so that no drawn card can sway the choice.
---@param seat Seat
---@param effect string
---@return Step[] steps, string[] names
local function aim(seat, effect)
  local steps, names = {}, {}
  for text in effect:gmatch("[^;]+") do
    local step = read_step(seat, text)
    for at = 1, not step.reach and CHOICES[step.verb] or 0 do
      step.chosen[at] = seat:choose(step.whose.lineup, { word = "on" })
      names[#names + 1] = standing_name(step.chosen[at])
    end
    steps[#steps + 1] = step
  end
  return steps, names
end

--- C16: damage goes to the unit, and a change of attack or defense to the card named.
---@param step Step
---@param host Card
local function suffer(step, host)
  if step.verb == "damage" or step.verb == "heal" then
    host.damage = math.max(0, host.damage + (step.verb == "heal" and -step.number or step.number))
  else
    local card, key = step.chosen[1] or host, step.verb .. "_change"
    card[key] = card[key] + step.number
  end
end

---@param step Step
local function take_step(step)
  local whose = step.whose
  if step.verb == "draw" or step.verb == "opponent" then
    local pile = mentions(step.last, "spoil") and whose.spoils or whose.creatures
    pile:deal(whose.hand, step.number)
  elseif step.verb == "swap" then
    switch(whose, step.chosen[1], step.chosen[2])
  elseif step.verb ~= "nothing" then
    local units = units_of(whose)
    local first = step.reach and 1 or unit_with(units, step.chosen[1])
    if step.verb == "move" then
      local unit = table.remove(units, first)
      expect_movable(unit)
      table.insert(units, step.last == "front" and 1 or #units + 1, unit)
      arrange(whose, units)
    else
      for at = first, step.reach == "all" and #units or first do suffer(step, units[at][1]) end
    end
  end
end

move("plays", {
  choose = "hand",
  where = function(card) return card.type ~= "creature" end,
  check = function()
    expect_started()
    if game.spoil_played and game.house["spoils-per-turn"] == "1" then
      refuse("C8", "under spoils-per-turn=1, this turn's spoil has been played")
    end
  end,
  effect = function(seat, card)
    card:move_to(seat.discard)
    game.spoil_played = true
    local stated = card.type == "spoil" and not card.effect and state_effect(seat)
    local steps, names = aim(seat, stated or card.effect or "")
    local targets = #names > 0 and ": " .. table.concat(names, ", ") or ""
    say(seat, "plays", written(card) .. (stated and " [" .. stated .. "]" or "") .. targets)
    if card.type == "declaration" and not seat.at_war then
      seat.at_war = true
      if game.house.war == "shared" then seat.next.at_war = true end
      say("# C10:", game.house.war == "shared" and "war begins" or seat .. " goes to war")
    end
    for _, step in ipairs(steps) do take_step(step) end
    settle(seat.next, seat)
  end,
})

-- Abilities -----------------------------------------------------------------------------------------------------------

---@param card Card
---@param name string Of an ability that it has.
---@param number string That ability's rule.
local function expect_ready(card, name, number)
  if card.beside then refuse("C16", card.name .. " is beside another, and only a host's abilities are used") end
  if mentions(card.used, name) then refuse(number, card.name .. " has used " .. name .. " already") end
end

---@param card Card
---@param name string
local function spend(card, name)
  card.used = card.used == "" and name or card.used .. ", " .. name
end

--- Declares the move that uses an ability. `use` is given the host, and a function that says the move's line.
---@param name string
---@param number string Its rule.
---@param use fun(seat: Seat, host: Card, tell: fun(...: string))
local function ability(name, number, use)
  move("uses " .. name, {
    choose = "lineup",
    where = function(card) return mentions(card.abilities, name) end,
    check = function(_, card)
      expect_started()
      expect_ready(card, name, number)
    end,
    effect = function(seat, host)
      if name ~= "Forced Alliance" then spend(host, name) end
      local function tell(...) say(seat, "uses", name .. ":", table.concat({ standing_name(host), ... }, ", ")) end
      use(seat, host, tell)
    end,
  })
end

ability("Forced Alliance", "C13", function(seat, host, tell)
  local units, drawn = units_of(seat), seat.creatures:top()
  if unit_with(units, host) < #units then refuse("C13", "Forced Alliance needs " .. host.name .. " to be last") end
  if not drawn then return refuse("C13", "Forced Alliance draws a creature, and the pile is empty") end
  tell(written(drawn))
  place(seat, drawn)
  settle(seat)
end)

ability("Association", "C14", function(seat, host, tell)
  local function is_partner(card) return card ~= host and mentions(card.abilities, "Association") end
  local partner = seat:choose(seat.lineup, { word = "with", where = is_partner })
  if not partner then return refuse("C14") end
  expect_ready(partner, "Association", "C14")
  spend(partner, "Association")
  tell(standing_name(partner))
  switch(seat, host, partner)
end)

ability("Diving", "C15", function(seat, host, tell)
  local units = units_of(seat)
  local behind = units[unit_with(units, host) + 1]
  if not behind then return refuse("C15", host.name .. " is last, so it has nobody to dive behind") end
  tell()
  switch(seat, host, behind[1])
end)

ability("Fear", "C17", function(seat, host, tell)
  expect_movable({ host })
  if #seat.lineup == 1 then refuse("C17", host.name .. " is the lineup's only card, so it cannot use Fear") end
  tell()
  local units = units_of(seat)
  table.remove(units[unit_with(units, host)], 1)
  host:move_to(seat.fled)
  host.place = 0
  if game.house.fear == "heals" then restore(host) end
  arrange(seat, units)
  settle(seat)
end)

ability("Control", "C19", function(seat, host, tell)
  local units, ahead, behind, either = units_of(seat), {}, {}, {}
  local own = unit_with(units, host)
  for at = own - CONTROL_REACH, own + CONTROL_REACH do
    local side = at < own and ahead or behind
    for _, card in ipairs(at ~= own and units[at] or {}) do side[#side + 1], either[#either + 1] = card, card end
  end
  if #ahead == 0 or #behind == 0 then return refuse("C19") end
  local first = seat:choose(either, { word = "switching" })
  local second = seat:choose(first.place < host.place and behind or ahead, { word = "with" })
  tell(standing_name(first), standing_name(second))
  switch(seat, first, second)
end)

ability("Maker", "C21", function(seat, _, tell)
  tell()
  seat.spoils:deal(seat.hand, MAKER_DRAWS)
end)

-- The end of a turn ---------------------------------------------------------------------------------------------------

--- C10.
---@param seat Seat
local function attack(seat)
  local units, target, damage = units_of(seat), seat.next.lineup:cards()[1], 0
  for at = 1, game.house.attackers == "all" and #units or 1 do damage = damage + attack_of(units[at]) end
  say(seat, "attacks for", damage)
  target.damage = target.damage + damage
  settle(seat.next)
end

move("ends turn", {
  check = expect_started,
  effect = function(seat)
    for _, cards in ipairs({ seat.lineup:cards(), seat.fled:cards() }) do
      for _, card in ipairs(cards) do
        local used = card.used
        if used ~= "" then card.used = mentions(used, "Maker") and "Maker" or "" end
      end
    end
    if seat.at_war then attack(seat) else say(seat, "ends") end
    game.spoil_played = false
    game.turn = seat.next
  end,
})
