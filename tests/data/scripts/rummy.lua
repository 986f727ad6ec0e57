-- A condition that reads every card of a hidden hand, and a turn of two moves.
seats(2)
zone("stock", { seen_by = "nobody" })
zone("pile")
zone("hand", { per = "seat", seen_by = "owner" })
zone("shown", { per = "seat" })
counter("deadwood", { per = "seat", wins = "lowest" })
counter("has_drawn", { start = false })

local function deadwood(zone)
  local of_rank, total = {}, 0
  for _, card in ipairs(zone:cards()) do of_rank[card.order] = (of_rank[card.order] or 0) + 1 end
  for order, count in pairs(of_rank) do
    if count < 2 then total = total + math.min(order, 10) end
  end
  return total
end

local function show_down()
  for _, seat in ipairs(game.seats) do
    for _, card in ipairs(seat.hand:cards()) do card:move_to(seat.shown) end
    seat.deadwood = deadwood(seat.shown)
  end
  finish()
end

setup(function()
  game.box:deal(game.stock)
  game.stock:shuffle()
  for _, seat in ipairs(game.seats) do game.stock:deal(seat.hand, 10) end
  game.stock:deal(game.pile, 1)
end)

for verb, from in pairs({ draws = "stock", takes = "pile" }) do
  move(verb, {
    check = function() if game.has_drawn then refuse("G1", "draw once") end end,
    effect = function(seat)
      game[from]:deal(seat.hand, 1)
      game.has_drawn = true
    end,
  })
end

move("discards", {
  choose = "hand",
  check = function() if not game.has_drawn then refuse("G2", "draw first") end end,
  effect = function(seat, card)
    card:move_to(game.pile)
    game.has_drawn, game.turn = false, seat.next
    if #game.stock <= 2 then show_down() end
  end,
})

move("knocks", {
  check = function(seat)
    if game.has_drawn then refuse("G3", "knock in place of drawing") end
    if deadwood(seat.hand) > 25 then refuse("G4", "knock with 25 or less") end
  end,
  effect = show_down,
})
