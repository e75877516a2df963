-- As much of Mudlet's Lua interface as the package uses. It is strict: Mudlet itself forgives most misuse.

gmcp = {}
local rooms, areas, handlers, widgets = {}, {}, {}, {}
local area_count, links, border, centre, sent = 0, 0, 0, nil, nil
local DIRECTIONS = " north northeast east southeast south southwest west northwest up down in out "

local function room(id)
  return assert(rooms[id], "there is no room " .. tostring(id))
end

local function direction(word)
  assert(DIRECTIONS:find(" " .. word .. " ", 1, true), word .. " is no direction")
end

function getAreaTable() return areas end
function roomExists(id) return rooms[id] ~= nil end
function getRoomArea(id) return room(id).area end
function setRoomArea(id, area) room(id).area = assert(area) end
function setRoomName(id, name) room(id).name = assert(name) end
function getRoomCoordinates(id) return unpack(room(id).at) end
function setRoomUserData(id, key, value) room(id).data[key] = value end
function getRoomUserData(id, key) return room(id).data[key] end
function setExitStub(id, word) room(id) direction(word) end
function setExit(from, to, word) room(from) room(to) direction(word) links = links + 1 end
function addSpecialExit(from, to, word) room(to) room(from).special[word] = to links = links + 1 end
function addCustomLine(from, to, word) assert(room(from).special[word] == to) end
function centerview(id) room(id) centre = id end
function setBorderRight(width) border = width end
function send(command) sent = command end
function killAnonymousEventHandler(id) handlers[id] = nil end

function addAreaName(name)
  assert(not areas[name] and name ~= "")
  area_count = area_count + 1
  areas[name] = area_count
  return area_count
end

function addRoom(id)
  assert(id > 0 and not rooms[id])
  rooms[id] = { data = {}, special = {} }
end

-- Mudlet numbers this list from 0.
function getRoomsByPosition(area, x, y, z)
  for id, other in pairs(rooms) do
    if other.area == area and other.at and other.at[1] == x and other.at[2] == y and other.at[3] == z then
      return { [0] = id }
    end
  end
  return {}
end

function setRoomCoordinates(id, x, y, z)
  assert(not getRoomsByPosition(room(id).area, x, y, z)[0], "two rooms share a square")
  room(id).at = { x, y, z }
end

function registerAnonymousEventHandler(event, handler)
  local id = {}
  handlers[id] = { event = event, run = handler }
  return id
end

local Widget = {}
Widget.__index = Widget
function Widget.show() end
function Widget.hide() end
function Widget.setStyleSheet() end
function Widget:clear() self.text = "" end
function Widget:echo(text) self.text = self.text .. text end
function Widget:setValue(value, most) self.text = ("gauge %s %d of %d"):format(self.name, value, most) end

local function new(_, options)
  local widget = { name = options.name, text = "", front = setmetatable({}, Widget), back = setmetatable({}, Widget) }
  widgets[options.name] = setmetatable(widget, Widget)
  return widget
end
Geyser = { Container = { new = new }, Mapper = { new = new }, Gauge = { new = new }, MiniConsole = { new = new } }

function raise(event, ...)
  for _, handler in pairs(handlers) do
    if handler.event == event then
      handler.run(event, ...)
    end
  end
end

function receive(name, data)
  local module, rest = name:match("^(%w+)%.(.+)$")
  gmcp[module] = gmcp[module] or {}
  gmcp[module][rest] = data
  raise("gmcp." .. name)
end

local function count(things)
  local total = 0
  for _ in pairs(things) do
    total = total + 1
  end
  return total
end

function report()
  speedWalkPath = { tostring(centre) }
  doSpeedWalk()
  print(("rooms %d, linked %s"):format(count(rooms), tostring(links >= count(rooms))))
  print(("double-click sends %s; handlers %d, border %d"):format(sent, count(handlers), border))
  for _, widget in pairs(widgets) do
    print(widget.text)
  end
end
