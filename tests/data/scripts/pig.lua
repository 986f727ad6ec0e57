-- Dice, and no cards to speak of.
seats(1, 4)
counter("banked", { per = "seat", wins = "highest" })
counter("at_stake")

setup(function() game.turn = game.seats[roll(#game.seats)] end)

move("rolls", {
  effect = function(seat)
    local die = roll()
    game.at_stake = die == 1 and 0 or game.at_stake + die
    if die == 1 then game.turn = seat.next end
  end,
})

move("holds", {
  check = function() if game.at_stake == 0 then refuse("P1", "roll first") end end,
  effect = function(seat)
    seat.banked, game.at_stake, game.turn = seat.banked + game.at_stake, 0, seat.next
    if seat.banked >= 30 then finish() end
  end,
})
