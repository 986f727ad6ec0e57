-- Decks that the players bring, counters on cards, a search of a deck, and a card taken at random.
seats(2)
zone("deck", { per = "seat", seen_by = "nobody" })
zone("hand", { per = "seat", seen_by = "owner" })
zone("field", { per = "seat" })
zone("grave", { per = "seat" })
counter("damage", { per = "card" })
counter("slain", { per = "seat", wins = "highest" })

decks({
  size = 10,
  check = function(deck)
    if deck:has("Bear", 3) then refuse("D1", "a deck has two Bears at most") end
  end,
})

setup(function()
  for _, seat in ipairs(game.seats) do
    seat.deck:shuffle()
    seat.deck:deal(seat.hand, 3)
  end
end)

move("plays", {
  choose = "hand",
  effect = function(seat, card)
    card:move_to(card.power and seat.field or seat.grave)
    if card.power then return end
    local found = seat:choose(seat.deck, { word = "finding", where = function(other) return other.power end })
    if found then found:move_to(seat.hand) end
    seat.deck:shuffle()
    seat.next.hand:deal(seat.next.grave, 1)
  end,
})

move("attacks with", {
  choose = "field",
  effect = function(seat, card)
    local victim = seat:choose(seat.next.field, { word = "on" }) or refuse("D2", "there is nothing to attack")
    victim.damage = victim.damage + card.power
    if victim.damage < victim.life then return end
    victim:move_to(seat.next.grave)
    seat.slain = seat.slain + 1
  end,
})

move("passes", { effect = function() end })

after_move(function(seat)
  if not seat.next.deck:deal(seat.next.hand, 1) then finish() end
  game.turn = seat.next
end)
