-- Numbers to choose from, and then sealed offers of cards.
seats(3)
zone("houses", { seen_by = "nobody" })
zone("cheques", { seen_by = "nobody" })
zone("sale")
zone("hand", { per = "seat", seen_by = "owner" })
zone("offer", { per = "seat" })
counter("money", { per = "seat", start = 8, wins = "highest" })
counter("bid", { per = "seat" })
counter("passed", { per = "seat", start = false })
counter("highest")
counter("phase", { start = "buying" })

local function by_value(cards)
  table.sort(cards, function(one, other) return one.value < other.value end)
  return cards
end

setup(function()
  for _, card in ipairs(game.box:cards({ type = "house" })) do card:move_to(game.houses) end
  game.box:deal(game.cheques)
  game.houses:shuffle()
  game.cheques:shuffle()
  game.houses:deal(game.sale, 3)
end)

local function buy(seat, price)
  by_value(game.sale:cards())[1]:move_to(seat.hand)
  seat.money, seat.bid, seat.passed = seat.money - price, 0, true
end

local function pass_turn(seat)
  repeat seat = seat.next until not seat.passed
  game.turn = seat
  if #game.sale > 1 then return end
  buy(seat, seat.bid)
  game.highest = 0
  for _, each in ipairs(game.seats) do each.passed = false end
  if #game.houses == 0 then game.phase, game.turn = "selling", game.seats end
  game[#game.houses > 0 and "houses" or "cheques"]:deal(game.sale, 3)
end

local function only_when(phase)
  return function() if game.phase ~= phase then refuse("A1", "that is for " .. phase) end end
end

move("bids", {
  choose = function(seat)
    local bids = {}
    for bid = game.highest + 1, seat.money do table.insert(bids, bid) end
    return bids
  end,
  check = only_when("buying"),
  effect = function(seat, bid)
    seat.bid, game.highest = bid, bid
    pass_turn(seat)
  end,
})

move("passes", {
  check = only_when("buying"),
  effect = function(seat)
    buy(seat, math.ceil(seat.bid / 2))
    pass_turn(seat)
  end,
})

move("offers", {
  choose = "hand",
  secret = true,
  check = only_when("selling"),
  effect = function(seat, card) card:move_to(seat.offer) end,
})

after_move(function(last)
  if #last.offer == 0 then return end
  local offers, cheques = {}, by_value(game.sale:cards())
  for _, seat in ipairs(game.seats) do table.insert(offers, seat.offer:top()) end
  for place, house in ipairs(by_value(offers)) do
    house.zone.owner.money = house.zone.owner.money + cheques[place].value
    house:move_to(game.box)
  end
  game.sale:deal(game.box)
  if #last.hand == 0 then finish() end
  game.cheques:deal(game.sale, 3)
end)
