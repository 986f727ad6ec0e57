-- Market Town: buy cards to improve your deck, and play them for renown.
-- No card is named here. Each is what its row says, so to add or balance one, change only the table:
--   start   how many each player begins with     coins   to spend this turn
--   draw    cards to draw                        renown  points
--   scrap   cards of your hand that you may put out of the game
--   raid    cards that each other player discards

title("Market Town")
seats(2, 4)

zone("stock", { seen_by = "nobody" })
zone("market")
zone("deck", { per = "seat", seen_by = "nobody" })
zone("hand", { per = "seat", seen_by = "owner" })
zone("played", { per = "seat" })
zone("discard", { per = "seat", seen_by = "nobody" })

counter("renown", { per = "seat", wins = "highest" })
counter("coins")

rule("M1", "on your turn, play cards and buy from the market in any order; then discard all and draw five")
rule("M2", "a card costs its price in coins, and goes to your discards")
rule("M3", "the game ends with the round in which a player reaches the goal of 40 renown; the most renown wins")

house_rule("goal", { "40", "25" }, "a short game, to 25 renown")

local HAND, MARKET = 5, 5

---@param seat Seat
---@param count number
local function draw(seat, count)
  for _ = 1, count do
    if #seat.deck == 0 then
      seat.discard:deal(seat.deck)
      seat.deck:shuffle()
    end
    seat.deck:deal(seat.hand, 1)
  end
end

setup(function()
  for _, card in ipairs(game.box:cards(function(card) return not card.start end)) do
    card:move_to(game.stock)
  end
  game.stock:shuffle()
  for _, seat in ipairs(game.seats) do
    for _, row in ipairs(game.cards) do
      for _ = 1, row.start or 0 do
        local card = game.box:find(row) or error("too few copies of " .. row.name .. " for so many players")
        card:move_to(seat.discard)
      end
    end
    draw(seat, HAND)
  end
  game.stock:deal(game.market, MARKET)
end)

---@param seat Seat
---@param count number
local function scrap(seat, count)
  for _ = 1, count do
    local card = seat:choose(seat.hand, { word = "scrapping", optional = true })
    if not card then return end
    card:move_to(game.box)
  end
end

---@param raider Seat
local function raid(raider)
  local seat = raider.next
  while seat ~= raider do
    local card = seat:choose(seat.hand, { word = "discards", secret = true })
    if card then card:move_to(seat.discard) end
    seat = seat.next
  end
end

move("plays", {
  choose = "hand",
  effect = function(seat, card)
    card:move_to(seat.played)
    game.coins = game.coins + (card.coins or 0)
    seat.renown = seat.renown + (card.renown or 0)
    draw(seat, card.draw or 0)
    scrap(seat, card.scrap or 0)
    for _ = 1, card.raid or 0 do raid(seat) end
  end,
})

move("buys", {
  choose = "market",
  check = function(_, card)
    if (card.cost or 0) > game.coins then
      refuse("M2", card.name .. " costs " .. card.cost .. ", and the coins to spend are " .. game.coins)
    end
  end,
  effect = function(seat, card)
    game.coins = game.coins - (card.cost or 0)
    card:move_to(seat.discard)
    game.stock:deal(game.market, 1)
  end,
})

move("ends turn", {
  effect = function(seat)
    game.coins = 0
    seat.played:deal(seat.discard)
    seat.hand:deal(seat.discard)
    if seat.next.number == 1 then
      for _, each in ipairs(game.seats) do
        if each.renown >= tonumber(game.house.goal) then finish() end
      end
    end
    draw(seat, HAND)
    game.turn = seat.next
  end,
})

-- Plays all that it holds, and then buys at random, so that `simulate` tries every card.
bot("shopper", function(_, verb, card)
  if verb == "plays" then return 3 + (card.scrap or 0) + (card.draw or 0) end
  if verb == "buys" then return 2 end
  if verb == "scrapping" then return card and card.start and 1 or card and -1 or 0 end
  if verb == "discards" then return -(card.cost or 0) end
  return 1
end)
