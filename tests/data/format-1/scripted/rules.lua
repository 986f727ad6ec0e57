-- Tempest: be the first to empty your hand. What an action card does is in the table's draw, skip and reverse columns.

title("Tempest")
seats(2, 6)

zone("deck", { seen_by = "nobody" })
zone("discard")
zone("hand", { per = "seat", seen_by = "owner" })

counter("suit", { start = false })
counter("reversed", { start = false })

rule("T1", "play a card of the same suit or rank as the last, or a wild card")
rule("T2", "play a wild card that makes another draw only if you cannot follow suit")
rule("T3", "draw only if you cannot play")
rule("T4", "when the deck runs out, shuffle all but the top discard into a new one")
rule("T5", "the first player with no cards wins")

house_rule("hand", { "seven", "five" }, "each player is dealt five cards")
house_rule("draw", { "when-stuck", "any-time" }, "a player may draw in place of playing")

local SUITS = { "Fire", "Water", "Leaf", "Sun" }

---@param card Card
local function fits(card)
  return card.suit == "Wild" or game.suit == "Wild" or card.suit == game.suit or card.rank == game.discard:top().rank
end

---@param seat Seat
local function after(seat)
  return game.reversed and seat.previous or seat.next
end

---@param seat Seat
---@param count number
local function draw(seat, count)
  for _ = 1, count do
    if #game.deck == 0 then
      local top = game.discard:top()
      game.discard:deal(game.deck)
      top:move_to(game.discard)
      game.deck:shuffle()
      say("the discards are shuffled")
    end
    game.deck:deal(seat.hand, 1)
  end
end

setup(function()
  game.box:deal(game.deck)
  game.deck:shuffle()
  for _, seat in ipairs(game.seats) do
    game.deck:deal(seat.hand, game.house.hand == "five" and 5 or 6)
  end
  game.suit = game.deck:deal(game.discard, 1).suit
end)

move("plays", {
  choose = "hand",
  check = function(seat, card)
    if not fits(card) then refuse("T1") end
    if card.suit == "Wild" and card.draw and game.suit ~= "Wild" and seat.hand:has({ suit = game.suit }) then
      refuse("T2")
    end
  end,
  effect = function(seat, card)
    card:move_to(game.discard)
    if #seat.hand == 0 then finish(seat) end
    game.suit = card.suit == "Wild" and seat:choose(SUITS, { word = "naming" }) or card.suit
    if card.reverse then game.reversed = not game.reversed end
    local due = after(seat)
    if card.draw then
      say(due, "draws", card.draw)
      draw(due, card.draw)
    end
    for _ = 1, card.skip or 0 do
      due = after(due)
    end
    game.turn = due
  end,
})

move("draws", {
  check = function(seat)
    if game.house.draw == "when-stuck" and seat.hand:has(fits) then refuse("T3") end
  end,
  effect = function(seat)
    draw(seat, 1)
    game.turn = after(seat)
  end,
})

-- Keeps its wild cards for last, and stays in the suit that it holds most of.
bot("thrifty", function(seat, verb, choice)
  if verb == "draws" then return -2 end
  if verb == "naming" then return seat.hand:count({ suit = choice }) end
  if choice.suit == "Wild" then return -1 end
  return seat.hand:count({ suit = choice.suit }) + (choice.draw or 0)
end)
