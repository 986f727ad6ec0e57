-- Players at the stand-in's table. They know only what the Referee shows them, and try things until one is allowed.

local P = { heard = 0 }
TTS.players = P

local MIDDLE = { x = 1.5, y = 1, z = -5.5 }
local CONTROLS = {
  ["Switch off"] = true, Deal = true, ["House rules"] = true, Undo = true, Overrule = true, Tidy = true, Concede = true,
}

function P.referee() return TTS.find("Referee") end
function P.board() return TTS.labels(P.referee())[1] end
function P.hand(colour) return TTS.api.Player[colour].getHandObjects() end

function P.click(colour, label)
  TTS.click(colour, P.referee(), label)
  TTS.settle()
end

function P.answer(colour, text)
  TTS.answer(colour, text)
  TTS.settle()
end

function P.record(title)
  for _, tab in ipairs(TTS.api.Notes.getNotebookTabs()) do
    if tab.title == (title or "Record") then return tab.body end
  end
  return ""
end

-- What has been said since this was last asked, as "White: words" or "All: words".
function P.news()
  local lines = {}
  for at = P.heard + 1, #TTS.said do lines[#lines + 1] = TTS.said[at].to .. ": " .. TTS.said[at].text end
  P.heard = #TTS.said
  return table.concat(lines, "\n")
end

function P.held(colour, name)
  for _, card in ipairs(P.hand(colour)) do
    if card.getName() == name then return card end
  end
  return nil
end

function P.put(colour, card, position, onto)
  TTS.pick_up(colour, card)
  TTS.drop(colour, card, position or MIDDLE, onto)
  TTS.settle()
end

function P.take_back(colour, card)
  local at = TTS.api.Player[colour].getHandTransform().position
  P.put(colour, card, { at.x, at.y - 2, at.z })
end

function P.draw(colour, deck)
  local card = TTS.take(TTS.thing(deck), { smooth = false, position = deck.getPosition() }).object
  TTS.frames(TTS.SPAWN_FRAMES)
  P.take_back(colour, card)
  return card
end

-- The Referee's own position, with the name of each zone.
local function position()
  local env = TTS.thing(P.referee()).env
  local saved = TTS.json.decode(TTS.call(env, "onSave"):match("^[^\n]*")).match
  local sitting = env.modules.sitting.read(env.modules.game.book)
  sitting:sit(saved.terms.colours, saved.terms.house)
  local run = sitting:attempt(saved.steps[#saved.steps].move)
  return run, saved.ids, env.modules.places.new(sitting)
end

local function ids_in(data)
  local ids = {}
  for at, card in ipairs(data.ContainedObjects or { data }) do
    ids[at] = (card.Memo or ""):match("^cardwright:[^/]*/([^?]*)")
  end
  return ids
end

function P.count_cards()
  local count = 0
  for _, thing in ipairs(TTS.things) do count = count + #ids_in(thing.data) end
  return count
end

-- Every card of every zone lies at its place, the right way up, and no other does.
function P.assert_laid()
  local run, ids, places = position()
  if run.is_choosing and #run.move.answers > 0 then return end
  local wanted, found = {}, {}
  for piece, place in pairs(places:of_pieces(run.position.zones, run.position.marks)) do
    wanted[place] = wanted[place] or {}
    table.insert(wanted[place], ids[run.position.rows[piece]])
  end
  local function add(place, data)
    found[place] = found[place] or {}
    for _, id in ipairs(ids_in(data)) do table.insert(found[place], id) end
  end
  for _, hand in ipairs(places.hands) do
    for _, card in ipairs(P.hand(hand.colour)) do add(hand, TTS.thing(card).data) end
  end
  for _, thing in ipairs(TTS.things) do
    local place = #ids_in(thing.data) > 0 and places:near(TTS.get(thing.data, "pos"), 0.5)
    if place then
      assert(not found[place] and TTS.is_face_down(thing.data) ~= place.is_open, "a pile is split or upside down")
      add(place, thing.data)
    end
  end
  for _, all in ipairs({ places.all, places.hands }) do
    for _, place in ipairs(all) do
      local there, due = found[place] or {}, wanted[place] or {}
      table.sort(there)
      table.sort(due)
      there, due = table.concat(there, " "), table.concat(due, " ")
      assert(place.zone == 1 or there == due, "zone " .. tostring(place.zone) .. " has " .. there .. ", not " .. due)
    end
  end
end

local function any(list) return list[math.random(#list)] end

-- Tries one thing: an answer, a card from the hand, or a button.
function P.try(colour)
  local dialog, labels, hand = TTS.dialogs[colour], TTS.labels(P.referee()), P.hand(colour)
  if dialog then return P.answer(colour, any(dialog.options)) end
  if #hand > 0 and math.random(2) == 1 then
    local card, heard = any(hand), #TTS.said
    P.put(colour, card)
    if TTS.said[heard + 1] and TTS.said[heard + 1].text:find("Overrule") then P.take_back(colour, card) end
    return
  end
  local moves = {}
  for at = 2, #labels do moves[#moves + 1] = not CONTROLS[labels[at]] and labels[at] or nil end
  P.click(colour, any(moves))
end

-- Plays until the game is over or `most` lines are written, and gives the record.
function P.play(most, title)
  local cards, record, stuck = P.count_cards(), P.record(title), 0
  while P.board():match("^[^\n]* to ") and select(2, record:gsub("\n", "")) < (most or 1e9) do
    local colour = P.board():match("^%a+")
    P.try(colour)
    assert(#TTS.errors + #TTS.logged == 0, TTS.errors[1] or TTS.logged[1])
    stuck = stuck + 1
    -- A move can be begun that the rules let nobody finish.
    while stuck % 20 == 0 and P.board():find("to choose") do
      P.click(colour, "Undo")
      TTS.dialogs = {}
    end
    assert(stuck < 500, "nothing is allowed:\n" .. record .. P.board())
    if P.record(title) ~= record then
      record, stuck = P.record(title), 0
      P.assert_laid()
      assert(P.count_cards() == cards, "a card is lost")
    end
  end
  return record
end

-- Changes the house rules that begin with these words.
function P.set_rules(colour, rules)
  for _, rule in ipairs(rules) do
    P.click(colour, "House rules")
    for _, option in ipairs(TTS.dialogs[colour].options) do
      if option:sub(1, #rule) == rule then P.answer(colour, option) end
    end
  end
end

function P.begin(seed, colours, rules)
  TTS.seed = seed
  for _, colour in ipairs(colours) do TTS.sit(colour) end
  P.set_rules(colours[1], rules or {})
  P.click(colours[1], "Deal")
  P.assert_laid()
end

function P.assert_heard(words)
  local news = P.news()
  assert(news:find(words, 1, true), "nobody heard " .. words .. " in:\n" .. news)
  return news
end

function P.due() return P.board():match("^%a+") end

function P.face_down_deck()
  return TTS.objects_where(function(thing) return thing.data.DeckIDs and TTS.is_face_down(thing.data) end)[1]
end

-- Plays a whole game as quickly as people do: each move before the cards of the last have come to rest.
function P.hurry()
  local settle, assert_laid = TTS.settle, P.assert_laid
  TTS.settle, P.assert_laid = function() TTS.frames(TTS.MOVE_FRAMES + math.random(40)) end, function() end
  P.play()
  TTS.settle, P.assert_laid = settle, assert_laid
  settle()
end

-- From now on, notes in `P.seen` each card that lies face up outside the hands in any frame.
function P.watch_faces()
  local frames = TTS.frames
  P.seen = {}
  function TTS.frames(count)
    for _ = 1, count do
      frames(1)
      for _, thing in ipairs(TTS.things) do
        local data, is_held = thing.data, math.abs(thing.data.Transform.posZ) > 17.5
        if not is_held and (data.CardID or data.DeckIDs) and not TTS.is_face_down(data) then
          for _, card in ipairs(data.ContainedObjects or { data }) do P.seen[card.Nickname] = true end
        end
      end
    end
  end
end
