---@meta
-- What a rules script can use. An editor with the Lua language server reads this file for completion and hints.
-- It is never run. `cardwright schema lua` prints it for the version that you have.

---Which cards: a name, columns and their values, another card like it, or a function that says yes or no.
---@alias Filter string|table<string, string|number>|Card|fun(card: Card): any

---A card. Each column of the table is a field: a number, text, or nil for an empty cell.
---@class Card
---@field name string
---@field id string
---@field zone Zone Where it lies.
---@field [string] any A column, or a counter with `per = "card"`.
local Card = {}

---Puts the card on top of a zone, or at its bottom.
---@param zone Zone
---@param place? "top"|"bottom"
function Card:move_to(zone, place) end

---Lets one seat see the card, or with no seat, everybody.
---@param seat? Seat
function Card:show(seat) end

---A place where cards lie. `#zone` is how many.
---@class Zone
---@field name string
---@field owner Seat?
---@operator len: integer
local Zone = {}

---Whether it holds such a card, or at least `count` of them.
---@param filter? Filter
---@param count? integer
---@return boolean
function Zone:has(filter, count) end

---@param filter? Filter
---@return integer
function Zone:count(filter) end

---The total of a column.
---@param column string
---@return number
function Zone:sum(column) end

---Its cards, from the bottom up. A hand has no order.
---@param filter? Filter
---@return Card[]
function Zone:cards(filter) end

---The topmost such card, or nil.
---@param filter? Filter
---@return Card
function Zone:find(filter) end

---The top card, or nil.
---@return Card
function Zone:top() end

---Moves cards one by one from the top, or from a hand at random, as far as there are any. Gives the last one.
---@param to Zone
---@param count? integer All, if it is left out.
---@return Card
function Zone:deal(to, count) end

function Zone:shuffle() end

---Lets one seat see its cards, or with no seat, everybody.
---@param seat? Seat
function Zone:show(seat) end

---@class Choosing
---@field word? string What stands before the choice in a record, such as "on" or "naming".
---@field where? Filter
---@field optional? boolean The player may choose nothing.
---@field secret? boolean The other players do not see which card it is.

---A player's place.
---@class Seat
---@field number integer From 1, in the order of `Players:`.
---@field next Seat
---@field previous Seat
---@field hand Zone If the script declares it.
---@field deck Zone If the script declares it.
---@field [string] any A zone or a counter with `per = "seat"`.
local Seat = {}

---Asks this player for a card of a zone, or an item of a list. Gives nil if there is none.
---@param options Zone|any[]
---@param how? Choosing
---@return any
function Seat:choose(options, how) end

---@class Game
---@field seats Seat[]
---@field turn any The seat that moves next, or a list of seats that move at once.
---@field box Zone Every card begins here, face up.
---@field cards Card[] Each row of the table, once.
---@field house table<string, string> Each house rule's value.
---@field deck Zone If the script declares it.
---@field [string] any A zone or a counter.
game = {}

---The name that a record's `Game:` line gives.
---@param name string
function title(name) end

---How many play, from 1 to 8.
---@param fewest integer
---@param most? integer
function seats(fewest, most) end

---Declares `game.NAME`, or with `per = "seat"`, `seat.NAME`.
---@param name string
---@param how? { per?: "seat", seen_by?: "all"|"owner"|"nobody" }
function zone(name, how) end

---Declares a value that lasts from move to move and that all can see. It starts at 0.
---@param name string
---@param how? { per?: "seat"|"card", start?: number|string|boolean, wins?: "highest"|"lowest" }
function counter(name, how) end

---A rule's number and words, for `refuse` and for the referee's summary.
---@param number string|number
---@param words string
function rule(number, words) end

---A point on which tables differ. Read it as `game.house[name]`.
---@param name string
---@param values string[] The usual value, and then the other.
---@param meaning string What the other value means.
function house_rule(name, values, meaning) end

---Each player brings a deck list, which begins in `seat.deck`.
---@param how { size: integer, check?: fun(deck: Zone) }
function decks(how) end

---@param action fun() Runs once, before the first move.
function setup(action) end

---@class Move
---@field choose? string|fun(seat: Seat): any The name of a zone, or a function that gives a zone or a list.
---@field where? Filter
---@field secret? boolean The other players do not see which card is chosen.
---@field check? fun(seat: Seat, choice: any) Calls `refuse` if the move is not allowed. It only looks.
---@field effect fun(seat: Seat, choice: any)

---@param verb string As a record has it, such as "plays" or "ends turn".
---@param how Move
function move(verb, how) end

---@param action fun(seat: Seat) Runs after each move, and once after moves that are made at once.
function after_move(action) end

---A bot makes the legal move that it rates highest. It sees only a guess at the cards that are hidden from it.
---@param name string
---@param rate fun(seat: Seat, verb: string, choice: any): number?
function bot(name, rate) end

---Forbids the move, and takes back whatever it has done.
---@param number string|number
---@param words? string Needed unless `rule` has declared them.
function refuse(number, words) end

---Ends the game at once. With no winner named, the counter with `wins` decides.
---@param ... Seat|Seat[]
function finish(...) end

---Rolls a die.
---@param sides? integer 6, if it is left out.
---@return integer
function roll(sides) end

---Tells the players what happened, in the referee and in `check --explain`.
---@param ... any
function say(...) end
