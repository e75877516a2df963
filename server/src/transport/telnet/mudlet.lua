-- Endpaper for Mudlet: a map of where you have walked, your three needs, and what you carry.

endpaper = endpaper or { handlers = {} }
mudlet = mudlet or {}
mudlet.mapper_script = true

local PANEL_WIDTH = 340

-- The exits that Mudlet's mapper knows, and the step that each takes across the map.
local COMPASS = {
  north = { 0, 1, 0 }, northeast = { 1, 1, 0 }, east = { 1, 0, 0 }, southeast = { 1, -1, 0 },
  south = { 0, -1, 0 }, southwest = { -1, -1, 0 }, west = { -1, 0, 0 }, northwest = { -1, 1, 0 },
  up = { 0, 0, 1 }, down = { 0, 0, -1 },
}

-- The Library's other ways have no bearing, so each is given one that keeps a corridor straight.
local BEARINGS = {
  inward = { 0, 1, 0 }, outward = { 0, -1, 0 }, ahead = { 0, 1, 0 }, behind = { 0, -1, 0 },
  left = { -1, 0, 0 }, right = { 1, 0, 0 }, clockwise = { 1, 0, 0 }, anticlockwise = { -1, 0, 0 },
  branch = { -3, 0, 0 }, door = { 3, 0, 0 },
}
local ANY_OTHER = { 2, 2, 0 }

local NEEDS = {
  { name = "hunger", colour = "#9a6a24" },
  { name = "thirst", colour = "#3d6f96" },
  { name = "sleepiness", colour = "#6f5596" },
}

local function build_panel()
  setBorderRight(PANEL_WIDTH)
  local panel = Geyser.Container:new({
    name = "endpaper.panel", x = -PANEL_WIDTH, y = 0, width = PANEL_WIDTH, height = "100%",
  })
  Geyser.Mapper:new({ name = "endpaper.map", x = 0, y = 0, width = "100%", height = "50%" }, panel)
  endpaper.gauges = {}
  for index, need in ipairs(NEEDS) do
    local gauge = Geyser.Gauge:new({
      name = "endpaper." .. need.name, x = "2%", y = (46 + 5 * index) .. "%", width = "96%", height = "4%",
    }, panel)
    gauge.front:setStyleSheet("background-color: " .. need.colour .. ";")
    gauge.back:setStyleSheet("background-color: #26231f;")
    gauge:setValue(0, 100, need.name)
    endpaper.gauges[need.name] = gauge
  end
  endpaper.pockets = Geyser.MiniConsole:new({
    name = "endpaper.pockets", x = "2%", y = "67%", width = "96%", height = "32%",
    color = "black", fontSize = 10, autoWrap = true, scrollBar = true,
  }, panel)
  endpaper.panel = panel
end

local function show_needs()
  local vitals = gmcp.Char.Vitals
  for name, gauge in pairs(endpaper.gauges) do
    local word = vitals.words and vitals.words[name]
    local is_named = type(word) == "string" and word ~= ""
    gauge:setValue(vitals[name], 100, is_named and name .. ": " .. word or name)
  end
end

local function show_inventory()
  local inventory, pockets = gmcp.Char.Inventory, endpaper.pockets
  pockets:clear()
  pockets:echo("Keys: " .. (inventory.keys == "" and "none" or inventory.keys) .. "\n")
  pockets:echo(string.format("Money: $%d.%02d\n", math.floor(inventory.cents / 100), inventory.cents % 100))
  for _, item in ipairs(inventory.items) do
    pockets:echo(item.name .. (item.count > 1 and " x" .. item.count or "") .. "\n")
  end
end

-- The first word, alphabetically, by which `room` leads to the room `num`.
local function way_to(room, num)
  local found
  for word, target in pairs(room and room.exits or {}) do
    if target == num and (not found or word < found) then
      found = word
    end
  end
  return found
end

-- The Library folds over itself, so a square may be taken. Then the room goes further the same way.
local function add_room(room, last)
  local area = getAreaTable()[room.area] or addAreaName(room.area)
  local word = way_to(last, room.num)
  local x, y, z, step = 0, 0, 0, ANY_OTHER
  if word and getRoomArea(last.num) == area then
    step = COMPASS[word] or BEARINGS[word] or ANY_OTHER
    x, y, z = getRoomCoordinates(last.num)
    x, y, z = x + step[1], y + step[2], z + step[3]
  end
  while next(getRoomsByPosition(area, x, y, z) or {}) do
    x, y, z = x + step[1], y + step[2], z + step[3]
  end
  addRoom(room.num)
  setRoomArea(room.num, area)
  setRoomCoordinates(room.num, x, y, z)
  setRoomName(room.num, room.name .. " " .. room.address)
  setRoomUserData(room.num, "address", room.address)
end

local function link(from, word, to)
  if COMPASS[word] then
    setExitStub(from, word, false)
    setExit(from, to, word)
  else
    addSpecialExit(from, to, word)
    if getRoomArea(from) == getRoomArea(to) then
      addCustomLine(from, to, word, "solid line", { 150, 140, 120 }, false)
    end
  end
end

local function show_room()
  local info = gmcp.Room.Info
  -- Mudlet may reuse its table for the next message, so what is kept is a copy.
  local room = { num = info.num, name = info.name, area = info.area, address = info.address, exits = {} }
  for word, target in pairs(info.exits) do
    room.exits[word] = target
  end
  local last = endpaper.room
  if last and not roomExists(last.num) then
    last = nil
  end
  endpaper.room = room
  if room.num < 1 then
    return
  end
  if not roomExists(room.num) then
    add_room(room, last)
  end
  local came_by = way_to(last, room.num)
  if came_by then
    link(last.num, came_by, room.num)
  end
  for word, target in pairs(room.exits) do
    if target > 0 and roomExists(target) then
      link(room.num, word, target)
    elseif COMPASS[word] then
      setExitStub(room.num, word, true)
    end
  end
  centerview(room.num)
end

-- Mudlet calls this when a room is double-clicked. The game knows the way better than the map does.
function doSpeedWalk()
  send("go " .. getRoomUserData(tonumber(speedWalkPath[#speedWalkPath]), "address"))
end

local function stop_listening()
  for _, handler in ipairs(endpaper.handlers) do
    killAnonymousEventHandler(handler)
  end
  endpaper.handlers = {}
end

local function listen(event, handler)
  table.insert(endpaper.handlers, registerAnonymousEventHandler(event, handler))
end

-- The script runs again whenever it is saved or upgraded, and may be installed in the middle of a game.
stop_listening()
build_panel()
endpaper.panel:show()
for _, part in ipairs({
  { "Room", "Info", show_room }, { "Char", "Vitals", show_needs }, { "Char", "Inventory", show_inventory },
}) do
  local module, name, show = unpack(part)
  listen("gmcp." .. module .. "." .. name, show)
  if gmcp[module] and gmcp[module][name] then
    show()
  end
end
listen("sysUninstallPackage", function(_, package)
  if package == "endpaper" then
    stop_listening()
    endpaper.panel:hide()
    setBorderRight(0)
  end
end)
