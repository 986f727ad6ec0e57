-- What scripts say to players, and to the external editor.

-- { text, to }, where `to` is a colour, "Host" or "All".
TTS.said = {}
TTS.sent = {}

local function say(text, to)
  TTS.said[#TTS.said + 1] = { text = text, to = to }
end

for _, verb in ipairs({ "broadcast", "print" }) do
  TTS.global(verb .. "ToAll", "str col?", function(text) say(text, "All") end)
  TTS.global(verb .. "ToColor", "str colour col?", function(text, colour)
    if not TTS.api.Player[colour].seated then TTS.refuse("nobody sits at " .. colour) end
    say(text, colour)
  end)
end

TTS.global("print", "any", function(value) say(tostring(value), "Host") end)
TTS.global("sendExternalMessage", "tab", function(message)
  TTS.sent[#TTS.sent + 1] = TTS.json.decode(TTS.json.encode(message))
end)
