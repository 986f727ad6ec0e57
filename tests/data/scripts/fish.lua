-- Questions to another's hand. With books=counted, it asks more than the checker can follow.
seats(2, 4)
zone("pond", { seen_by = "nobody" })
zone("hand", { per = "seat", seen_by = "owner" })
zone("laid", { per = "seat" })
counter("books", { per = "seat", wins = "highest" })
house_rule("books", { "asked", "counted" }, "the script counts each rank of a hand")

local RANKS = { "Ace", 2, 3, 4, 5, 6, 7, 8, 9, 10, "Jack", "Queen", "King" }

local function lay_books(seat)
  for _, rank in ipairs(RANKS) do
    local is_book
    if game.house.books == "counted" then
      is_book = seat.hand:count({ rank = rank }) == 4
    else
      is_book = seat.hand:has({ rank = rank }, 4)
    end
    if is_book then
      for _, card in ipairs(seat.hand:cards({ rank = rank })) do card:move_to(seat.laid) end
      seat.books = seat.books + 1
    end
  end
  if #seat.hand == 0 then finish() end
end

setup(function()
  game.box:deal(game.pond)
  game.pond:shuffle()
  for _, seat in ipairs(game.seats) do game.pond:deal(seat.hand, 5) end
end)

move("asks", {
  choose = function(seat)
    local others = game.seats
    table.remove(others, seat.number)
    return others
  end,
  effect = function(seat, other)
    local rank = seat:choose(RANKS, { word = "for" })
    if not seat.hand:has({ rank = rank }) then refuse("F1", "ask only for a rank that you hold") end
    local cards = other.hand:cards({ rank = rank })
    for _, card in ipairs(cards) do
      card:show()
      card:move_to(seat.hand)
    end
    if #cards == 0 then
      game.pond:deal(seat.hand, 1)
      game.turn = seat.next
    end
    lay_books(seat)
    if #other.hand == 0 or #game.pond == 0 then finish() end
  end,
})
