-- LÖVE draws the art. rushlight gives the light map, and tells the shades what they see and fear.

local rushlight = require "rushlight"
local level = require "wisp.level"

local RANGE = 3
local WISP_SPEED, SHADE_SPEED = 170, 75
-- The wisp's own light has less red than this, so only fire holds a shade back.
local FEARED_RED = 0.6

local Game = {}
Game.__index = Game

function Game.new()
    local world = rushlight.newWorld()
    world:set { ambient = 0x2c3452 }
    local walls, half = world:newWalls(level.tile), level.tile / 2
    for _, cell in ipairs(level.find("#")) do
        local left, top, right, bottom = cell.x - half, cell.y - half, cell.x + half, cell.y + half
        world:insertWall(walls, { { left, top }, { right, top }, { right, bottom }, { left, bottom } })
    end
    local game = setmetatable({
        world = world,
        walls = walls,
        pillars = level.find("o"),
        panes = level.find("[rgb]"),
        renderer = rushlight.newRenderer(),
        art = level.paint(),
    }, Game)
    game:restart()
    return game
end

function Game:restart()
    self.time, self.ending = 0, nil
    self.wisp, self.braziers, self.shades = level.find("@")[1], level.find("%*"), level.find("s")
    self.dark = #self.braziers
end

local function distance(a, b)
    return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

-- Slides along what is in the way.
local function move(body, across, down, length)
    local scale = length / math.max(math.sqrt(across ^ 2 + down ^ 2), 1e-6)
    for _, step in ipairs { { across * scale, 0 }, { 0, down * scale } } do
        local x, y = body.x + step[1], body.y + step[2]
        if level.isOpen(x - 6, y - 6) and level.isOpen(x + 6, y + 6)
            and level.isOpen(x - 6, y + 6) and level.isOpen(x + 6, y - 6) then
            body.x, body.y = x, y
        end
    end
end

function Game:fillFrame()
    local world, half = self.world, level.tile / 2
    world:clear()
    world:addWalls { walls = self.walls, depth = 1.2 }
    for _, pillar in ipairs(self.pillars) do
        world:addOccluder { shape = "circle", center = { pillar.x, pillar.y }, radius = 12 }
    end
    for _, pane in ipairs(self.panes) do
        local across = level.isOpen(pane.x - level.tile, pane.y) and 0 or half
        local down = half - across
        world:addOccluder {
            shape = "line",
            points = { { pane.x - across, pane.y - down }, { pane.x + across, pane.y + down } },
            blocking = { tint = level.glass[pane.letter] },
        }
    end
    local wisp = { self.wisp.x, self.wisp.y }
    world:addLight { position = wisp, color = 0x58b8ff, intensity = 1.6, reach = 190, radius = 4 }
    for seed, brazier in ipairs(self.braziers) do
        if brazier.lit_at then
            local growth = math.min((self.time - brazier.lit_at) * 2, 1)
            world:addLight {
                position = { brazier.x + 1.5 * rushlight.flicker(self.time, 6, seed + 9), brazier.y },
                color = 0xffb878,
                intensity = 1.9 + 0.25 * rushlight.flicker(self.time, 8, seed),
                reach = 330 * growth,
                radius = 7,
            }
        end
    end
end

function Game:haunt(shade, seconds)
    local world, wisp = self.world, self.wisp
    local across, down = wisp.x - shade.x, wisp.y - shade.y
    if world:probe(shade.x, shade.y) > FEARED_RED then
        -- Flees down the slope of the light.
        across = world:probe(shade.x - 4, shade.y) - world:probe(shade.x + 4, shade.y)
        down = world:probe(shade.x, shade.y - 4) - world:probe(shade.x, shade.y + 4)
    elseif not world:lineOfSight(shade.x, shade.y, wisp.x, wisp.y) then
        return
    end
    move(shade, across, down, SHADE_SPEED * seconds)
    if distance(shade, wisp) < 14 then
        self.ending = "A shade has put you out."
    end
end

function Game:update(seconds, across, down)
    self.time = self.time + seconds
    self.dark = 0
    for _, brazier in ipairs(self.braziers) do
        brazier.lit_at = brazier.lit_at or distance(brazier, self.wisp) < 22 and self.time
        self.dark = self.dark + (brazier.lit_at and 0 or 1)
    end
    self.ending = self.ending or self.dark == 0 and "The ruin is warm again."
    if not self.ending then
        move(self.wisp, across, down, WISP_SPEED * seconds)
    end
    self:fillFrame()
    for _, shade in ipairs(self.ending and {} or self.shades) do
        self:haunt(shade, seconds)
    end
end

local function glow(x, y, radius, red, green, blue)
    for ring = 1, 16 do
        love.graphics.setColor(red, green, blue, 0.7 / ring ^ 1.9)
        love.graphics.circle("fill", x, y, radius * (0.7 + ring * 0.3), 32)
    end
end

function Game:draw()
    local graphics = love.graphics
    local view = { width = level.width, height = level.height, light_map = { range = RANGE } }
    graphics.setColor(1, 1, 1)
    local light = self.renderer:render(self.world, view)
    rushlight.drawLit(self.art, light, RANGE)

    for _, shade in ipairs(self.shades) do
        glow(shade.x, shade.y, 3.5 + 0.3 * math.sin(self.time * 3), 0, 0, 0)
        graphics.setColor(0.02, 0, 0.05)
        graphics.circle("fill", shade.x, shade.y, 9, 24)
        graphics.setColor(1, 0.25, 0.3)
        graphics.circle("fill", shade.x - 3.5, shade.y - 2, 1.7)
        graphics.circle("fill", shade.x + 3.5, shade.y - 2, 1.7)
    end
    graphics.setBlendMode("add")
    for seed, brazier in ipairs(self.braziers) do
        local size = brazier.lit_at and 5 or 1.2
        glow(brazier.x, brazier.y, size * (1 + 0.15 * rushlight.flicker(self.time, 8, seed)), 1, 0.85, 0.55)
    end
    glow(self.wisp.x, self.wisp.y, 4.5, 0.7, 0.92, 1)
    graphics.setBlendMode("alpha")

    graphics.setColor(1, 0.95, 0.85)
    local task = ("Arrows move. Braziers to light: %d"):format(self.dark)
    graphics.printf(self.ending and self.ending .. " Press space." or task, 0, 9, level.width, "center")
end

return Game
