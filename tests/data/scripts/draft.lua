-- All pick at once, and pass their hands on.
seats(2, 5)
zone("deck", { seen_by = "nobody" })
zone("hand", { per = "seat", seen_by = "owner" })
zone("passed", { per = "seat", seen_by = "owner" })
zone("plate", { per = "seat" })
counter("points", { per = "seat", wins = "highest" })

setup(function()
  game.box:deal(game.deck)
  game.deck:shuffle()
  for _, seat in ipairs(game.seats) do game.deck:deal(seat.hand, 5) end
  game.turn = game.seats
end)

move("picks", {
  choose = "hand",
  effect = function(seat, card)
    card:move_to(seat.plate)
    seat.points = seat.plate:sum("points")
    seat.hand:deal(seat.passed)
  end,
})

after_move(function(last)
  for _, seat in ipairs(game.seats) do seat.passed:deal(seat.next.hand) end
  if #last.hand == 0 then finish() end
end)
