-- The Referee, made by Cardwright. `cardwright tts update` writes this script again, unless it has been edited.
-- To change the rules, change the game's own script.

-- luacheck: read globals self Player Notes Wait JSON getObjects log printToAll broadcastToAll broadcastToColor
-- luacheck: globals modules onLoad onSave onObjectPickUp onObjectLeaveContainer onObjectDrop onObjectRotate

modules = {}
