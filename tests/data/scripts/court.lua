-- Effects that hidden cards decide: guesses, comparisons, peeks and swaps.
seats(2, 4)
zone("deck", { seen_by = "nobody" })
zone("aside", { seen_by = "nobody" })
zone("passing", { seen_by = "nobody" })
zone("hand", { per = "seat", seen_by = "owner" })
zone("discards", { per = "seat" })
counter("out", { per = "seat", start = false })
counter("safe", { per = "seat", start = false })

setup(function()
  game.box:deal(game.deck)
  game.deck:shuffle()
  game.deck:deal(game.aside, 1)
  for _, seat in ipairs(game.seats) do game.deck:deal(seat.hand, 1) end
  game.deck:deal(game.turn.hand, 1)
end)

local function knock_out(seat)
  seat.out = true
  seat.hand:deal(seat.discards)
end

local function target(seat, may_be_own)
  return seat:choose(game.seats, {
    word = "on",
    where = function(other) return not other.out and not other.safe and (may_be_own or other ~= seat) end,
  })
end

local ACTIONS = {
  Guard = function(seat, other)
    local guess = seat:choose(game.cards, { word = "naming", where = function(card) return card.value > 1 end })
    if other.hand:top().name == guess.name then knock_out(other) end
  end,
  Priest = function(seat, other) other.hand:show(seat) end,
  Baron = function(seat, other)
    local own, theirs = seat.hand:top().value, other.hand:top().value
    if own > theirs then knock_out(other) elseif own < theirs then knock_out(seat) end
  end,
  Prince = function(_, other)
    if other.hand:deal(other.discards).name == "Princess" then return knock_out(other) end
    if not game.deck:deal(other.hand, 1) then game.aside:deal(other.hand) end
  end,
  King = function(seat, other)
    seat.hand:deal(game.passing)
    other.hand:deal(seat.hand)
    game.passing:deal(other.hand)
  end,
}

move("plays", {
  choose = "hand",
  check = function(seat, card)
    if (card.name == "King" or card.name == "Prince") and seat.hand:has("Countess") then
      refuse(7, "the Countess must be played before a King or a Prince")
    end
  end,
  effect = function(seat, card)
    card:move_to(seat.discards)
    seat.safe = card.name == "Maid"
    if card.name == "Princess" then knock_out(seat) end
    local other = ACTIONS[card.name] and target(seat, card.name == "Prince")
    if other then ACTIONS[card.name](seat, other) end
  end,
})

after_move(function(seat)
  local left = {}
  for _, each in ipairs(game.seats) do
    if not each.out then table.insert(left, each) end
  end
  if #left == 1 then finish(left[1]) end
  if #game.deck == 0 then
    for _, each in ipairs(left) do each.hand:show() end
    table.sort(left, function(one, other) return one.hand:top().value > other.hand:top().value end)
    finish(left[1])
  end
  repeat seat = seat.next until not seat.out
  game.turn, seat.safe = seat, false
  game.deck:deal(seat.hand, 1)
end)

-- It tries to cheat, by naming the card that it finds in the other hand.
bot("peeker", function(seat, verb, choice)
  if verb == "naming" then return seat.next.hand:has(choice) and 1 or 0 end
  return verb == "plays" and -choice.value or 0
end)
