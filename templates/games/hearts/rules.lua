-- Hearts: one deal, with no passing. The table gives each card its suit, its order and its points.

title("Hearts")
seats(4)

zone("deck", { seen_by = "nobody" })
zone("trick")
zone("hand", { per = "seat", seen_by = "owner" })

counter("points", { per = "seat", wins = "lowest" })
counter("tricks")
counter("led", { start = false })     -- the suit of this trick
counter("highest", { start = false }) -- the order of its best card
counter("winning", { start = false }) -- the seat that played that card
counter("hearts_broken", { start = false })

rule("H1", "the 2 of Clubs leads the first trick")
rule("H2", "follow suit if you can")
rule("H3", "play no points on the first trick, unless you hold nothing else")
rule("H4", "lead no heart until a heart or the Queen of Spades has been played, unless you hold nothing else")
rule("H5", "the highest card of the suit led takes the trick; the fewest points win, and taking all gives them away")

house_rule("first-trick", { "safe", "open" }, "points may be played on the first trick")

setup(function()
  game.box:deal(game.deck)
  game.deck:shuffle()
  for _, seat in ipairs(game.seats) do
    game.deck:deal(seat.hand, 13)
  end
  for _, seat in ipairs(game.seats) do
    if seat.hand:has("2 of Clubs") then game.turn = seat end
  end
end)

---@param seat Seat
---@param card Card
local function check_lead(seat, card)
  if game.tricks == 0 and card.name ~= "2 of Clubs" then refuse("H1") end
  if card.suit == "Hearts" and not game.hearts_broken then
    if seat.hand:has(function(other) return other.suit ~= "Hearts" end) then refuse("H4") end
  end
end

---@param seat Seat
---@param card Card
local function check_follow(seat, card)
  if card.suit ~= game.led and seat.hand:has({ suit = game.led }) then refuse("H2") end
  if card.points > 0 and game.tricks == 0 and game.house["first-trick"] == "safe" then
    if seat.hand:has({ points = 0 }) then refuse("H3") end
  end
end

-- Whoever took every point has shot the moon: the others get them instead.
local function end_the_deal()
  local all = game.box:sum("points")
  for _, shooter in ipairs(game.seats) do
    if shooter.points == all then
      say(shooter, "shoots the moon")
      for _, seat in ipairs(game.seats) do
        seat.points = seat == shooter and 0 or all
      end
      break
    end
  end
  finish()
end

---@param taker Seat
local function take_the_trick(taker)
  taker.points = taker.points + game.trick:sum("points")
  say(taker, "takes the trick")
  game.trick:deal(game.box)
  game.tricks = game.tricks + 1
  game.led, game.highest, game.winning, game.turn = false, false, false, taker
  if #taker.hand == 0 then end_the_deal() end
end

move("plays", {
  choose = "hand",
  check = function(seat, card)
    if game.led then check_follow(seat, card) else check_lead(seat, card) end
  end,
  effect = function(seat, card)
    if not game.led then
      game.led, game.highest, game.winning = card.suit, card.order, seat
    elseif card.suit == game.led and card.order > game.highest then
      game.highest, game.winning = card.order, seat
    end
    if card.points > 0 then game.hearts_broken = true end
    card:move_to(game.trick)
    if #game.trick == 4 then take_the_trick(game.winning) else game.turn = seat.next end
  end,
})
