-- Blade and Blade II, for the referee in Tabletop Simulator. The box holds every card twice over, a set for each seat.
-- All that it says is the game's record, in Blade's own notation; a remark is a comment there.

title("Blade")
seats(2)

zone("deck", { per = "seat", seen_by = "nobody" })
zone("hand", { per = "seat", seen_by = "owner" })
zone("field", { per = "seat" })
-- What the field remembers: the last card that a Bolt took from it.
zone("removed", { per = "seat" })
zone("discard", { per = "seat" })
-- The odd card of a deck that is halved.
zone("aside", { seen_by = "nobody" })

counter("total", { per = "seat" })
-- An effect card that was flipped, and so is a 1.
counter("plain", { per = "card", start = false })

rule("B1", "each player shuffles a deck and draws ten cards; Blast and Force are only in Blade II")
rule("B2", "both flip their deck's top card, and a flipped effect card is a plain 1")
rule("B3", "the player with the lower total plays one card")
rule("B4", "a number adds its value")
rule("B5", "Bolt removes your opponent's newest card")
rule("B6", "a 1 may bring back the card that a Bolt last took from your field")
rule("B7", "Mirror makes the two newest cards change sides")
rule("B8", "Blast takes a random card from your opponent's hand, and you play again")
rule("B9", "Force doubles your total")
rule("B10", "equal totals clear both fields, and both flip again")
rule("B11", "an effect card played as your last card loses at once")
rule("B12", "you lose if you are still behind after playing; when a hand is empty, the higher total wins")

house_rule("edition", { "blade", "blade-ii" }, "Blast and Force are in the decks")
house_rule("mirror", { "last-card", "field" }, "Mirror exchanges whole fields")
house_rule("revive", { "any-time", "at-once" },
  "a 1 revives only before another card lands on the field, and then it must")
house_rule("out-of-cards", { "ends", "reply" }, "a player may answer the opponent's last card")
house_rule("decks", { "each", "shared" }, "the players halve one deck")
house_rule("counts", { "listed", "any" }, "copies are not limited, and decks never run out")

local HAND = 10
--- In a row, under counts=any, which shuffles the same cards back.
local MOST_TIES = 200

---@param card Card
---@return number? value An effect card has none.
local function value_of(card)
  return tonumber(card.name)
end

---@param cards Card[]
---@param to Zone
local function move_all(cards, to)
  for _, card in ipairs(cards) do card:move_to(to) end
end

--- B4 and B9. Gives the totals as a record claims them.
---@return string
local function count_totals()
  local totals = {}
  for number, seat in ipairs(game.seats) do
    local total = 0
    for _, card in ipairs(seat.field:cards()) do
      total = total + (value_of(card) or card.plain and 1 or total)
    end
    seat.total = total
    totals[number] = total
  end
  return totals[1] .. "-" .. totals[2]
end

---@param seat Seat
local function forget(seat)
  seat.removed:deal(seat.discard)
end

---@param seat Seat
---@param card Card
local function land(seat, card)
  card:move_to(seat.field)
  if game.house.revive == "at-once" then forget(seat) end
end

--- B2.
local function flip()
  for _, seat in ipairs(game.seats) do
    if #seat.deck == 0 and game.house.counts == "any" then
      seat.discard:deal(seat.deck)
      seat.deck:shuffle()
    end
    local card = seat.deck:top() or seat:choose(seat.hand, { word = "flipping" })
    card:move_to(seat.field)
    card.plain = not value_of(card)
    say(seat, "flips", card.name)
  end
  count_totals()
end

--- B10 and B12. Gives the turn to whoever is behind, or ends the game.
---@param mover? Seat Who has just played.
local function settle(mover)
  local first, second = table.unpack(game.seats)
  local function is_out_of_cards()
    if game.house["out-of-cards"] == "reply" then return #first.hand + #second.hand == 0 end
    return #first.hand == 0 or #second.hand == 0
  end
  local ties = 0
  while first.total == second.total do
    ties = ties + 1
    if ties > MOST_TIES then error("the flips tie for ever; give the deck more cards that differ") end
    for _, seat in ipairs(game.seats) do
      local has_no_flip = #seat.hand + #seat.deck == 0 and game.house.counts == "listed"
      if has_no_flip or is_out_of_cards() then
        say("# B12: the totals are equal, and the cards have run out")
        finish({})
      end
    end
    say("# B10: a tie, so the fields are cleared")
    for _, seat in ipairs(game.seats) do
      seat.field:deal(seat.discard)
      forget(seat)
    end
    flip()
    mover = nil
  end
  local behind = first.total < second.total and first or second
  if behind == mover or #behind.hand == 0 or is_out_of_cards() then
    say("# B12:", behind, behind == mover and "is still behind" or "is behind, and the cards have run out")
    finish(behind.next)
  end
  game.turn = behind
end

local function say_header()
  local settings = {}
  for _, name in ipairs({ "mirror", "revive", "out-of-cards", "decks", "counts" }) do
    settings[#settings + 1] = name .. "=" .. game.house[name]
  end
  say("Game:", game.house.edition == "blade" and "Blade" or "Blade II")
  say("Rules:", table.concat(settings, ", "))
end

--- B1.
local function make_decks()
  local first, second = table.unpack(game.seats)
  local is_shared, is_second_copy = game.house.decks == "shared", {}
  for _, card in ipairs(game.box:cards()) do
    local is_left_out = game.house.edition == "blade" and (card.name == "Blast" or card.name == "Force")
    if not is_left_out and not (is_shared and is_second_copy[card.id]) then
      card:move_to(is_second_copy[card.id] and second.deck or first.deck)
    end
    is_second_copy[card.id] = not is_second_copy[card.id]
  end
  first.deck:shuffle()
  second.deck:shuffle()
  if is_shared then
    first.deck:deal(game.aside, #first.deck % 2)
    first.deck:deal(second.deck, #first.deck / 2)
  end
  if #first.deck <= (game.house.counts == "any" and HAND or 0) then
    error("the deck is too small to deal this game; give its cards more copies")
  end
end

setup(function()
  say_header()
  make_decks()
  for _, seat in ipairs(game.seats) do seat.deck:deal(seat.hand, HAND) end
  flip()
  settle()
end)

--- B7.
---@param seat Seat
local function mirror(seat)
  local other = seat.next
  if game.house.mirror == "field" then
    for _, name in ipairs({ "field", "removed" }) do
      local own = seat[name]:cards()
      move_all(other[name]:cards(), seat[name])
      move_all(own, other[name])
    end
  else
    local given, received = seat.field:top(), other.field:top()
    if received then land(seat, received) end
    if given then land(other, given) end
  end
end

--- B5 to B9. Gives what the record has after the card's name.
---@param seat Seat
---@param card Card
---@return string
local function act(seat, card)
  local other, remembered = seat.next, seat.removed:top()
  if card.name == "Bolt" then
    forget(other)
    other.field:deal(other.removed, 1)
  elseif card.name == "Mirror" then
    mirror(seat)
  elseif card.name == "Blast" then
    local taken = other.hand:deal(other.discard, 1)
    return taken and " takes " .. taken.name or ""
  elseif card.name ~= "1" or not remembered then
    land(seat, card)
  elseif game.house.revive == "at-once" or seat:choose({ true, false }, { word = "reviving" }) then
    land(seat, remembered)
  else
    land(seat, card)
    return " as number"
  end
  return ""
end

move("plays", {
  choose = "hand",
  effect = function(seat, card)
    card:move_to(seat.discard)
    local is_effect_last = not value_of(card) and #seat.hand == 0
    local detail = is_effect_last and "" or act(seat, card)
    say(seat, "plays", card.name .. detail, "=", count_totals())
    if is_effect_last then
      say("# B11: an effect card as the last card loses")
      finish(seat.next)
    end
    if card.name ~= "Blast" then settle(seat) end
  end,
})
