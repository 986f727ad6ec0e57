-- Begins a game: who plays, and with which decks.

local game = require("game")
local Match = require("match")
local Places = require("places")
local positions = require("position")
local survey = require("survey")
local talk = require("talk")

--- How far a player's own part of the table reaches.
local OWN_AHEAD, OWN_ACROSS = 8, 22

--- Those who sit at a hand zone, clockwise from this colour. Empty seats make up the fewest that can play.
---@param first string
---@param outline table
---@return string[]
local function players(first, outline)
  local all, seated, colours = Places.colours(first), 0, {}
  for _, colour in ipairs(all) do seated = seated + (Player[colour].seated and 1 or 0) end
  local empty = outline.fewest - seated
  for _, colour in ipairs(all) do
    if Player[colour].seated or empty > 0 then colours[#colours + 1] = #colours < outline.most and colour or nil end
    if not Player[colour].seated then empty = empty - 1 end
  end
  return colours
end

--- The cards in a player's hand and in front of it.
---@param places Places
---@param heaps Heap[]
---@param seat number
---@return number[]
local function cards_before(places, heaps, seat)
  local rows, hand = {}, places.hands[seat]
  for _, heap in ipairs(heaps) do
    local right, ahead = Places.offset(Places.edge(hand.colour), heap)
    if ahead < OWN_AHEAD and math.abs(right) < OWN_ACROSS and places:is_nearest_hand(hand, heap) then
      for _, row in ipairs(heap.rows) do rows[#rows + 1] = row or nil end
    end
  end
  table.sort(rows)
  return rows
end

--- Each plays the deck in front of them, or else the one of their last game, or else one of the game's own.
---@param match Match
---@param places Places
---@param last? Terms
---@return string? fault
local function find_decks(match, places, last)
  local size, heaps = match.sitting.outline.decks.size, survey.heaps(places)
  for seat, colour in ipairs(match.terms.colours) do
    local own = cards_before(places, heaps, seat)
    local earlier = last and last.decks[positions.index_of(last.colours, colour) or 0]
    local deck = #own == size and own or earlier or #game.decks > 0 and game.decks[(seat - 1) % #game.decks + 1]
    if not deck then return colour .. " needs " .. size .. " cards in front of the seat, and has " .. #own .. "." end
    if deck ~= own and deck ~= earlier then
      talk.chat(colour .. " has no " .. size .. " cards in front of the seat, and gets one of the game's decks")
    end
    match.terms.decks[seat] = deck
    local breach = match.sitting:check_deck(deck).breach
    if breach then
      talk.chat(colour .. "'s deck breaks rule " .. breach.rule)
      talk.whisper(colour, "Rule " .. breach.rule .. ": " .. breach.words)
    end
  end
  return nil
end

--- Gives a match that is not yet set up and its places, or else says why not.
---@param colour string Of who deals.
---@param outline table
---@param house table<string, string>
---@param last? Match
---@return Match?, Places?
return function(colour, outline, house, last)
  local colours = players(colour, outline)
  if #colours < outline.fewest then
    return talk.announce("This game needs " .. outline.fewest .. " hand zones, and the table has " .. #colours .. ".")
  end
  -- A deal in which nothing was played leaves no page behind.
  local page = last and #last.history == 0 and last.terms.page or talk.new_title()
  local match = Match.new({ colours = colours, house = positions.shallow(house), decks = {}, page = page })
  local places = Places.new(match.sitting)
  if not places then return talk.announce("The table has no room for all the zones of this game.") end
  local fault = outline.decks and find_decks(match, places, last and last.terms)
  if fault then return talk.announce(fault) end
  return match, places
end
