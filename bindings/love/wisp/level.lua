-- The ruin, and its unlit art.

local TILE = 32

-- # wall, o pillar, r g b stained glass, * brazier, s shade, @ start
local ROWS = {
    "##############################",
    "#........#..........#........#",
    "#..*.....#...o..o...r....*...#",
    "#........g..........g........#",
    "#....o...b..........b..o...s.#",
    "#........#..........#........#",
    "#...........o....o...........#",
    "####..####..........####..####",
    "#.............*..............#",
    "#..@.....o...........o.......#",
    "#...........o....o...........#",
    "###rgb####..........###..#####",
    "#........#..........#........#",
    "#...*....#...o..o...#..o..o..#",
    "#.....o.............r....*...#",
    "#........#.....s....#........#",
    "##############################",
}

local GLASS = { r = { 1, 0.25, 0.3 }, g = { 0.3, 1, 0.5 }, b = { 0.35, 0.5, 1 } }

local level = { tile = TILE, width = #ROWS[1] * TILE, height = #ROWS * TILE, glass = GLASS }

-- The middle of each cell whose letter fits a pattern.
function level.find(pattern)
    local found = {}
    for row, letters in ipairs(ROWS) do
        for column, letter in letters:gmatch("()(" .. pattern .. ")") do
            found[#found + 1] = { x = (column - 0.5) * TILE, y = (row - 0.5) * TILE, letter = letter }
        end
    end
    return found
end

function level.isOpen(x, y)
    local column, row = math.floor(x / TILE) + 1, math.floor(y / TILE) + 1
    return ROWS[row]:sub(column, column):find("[^#orgb]") ~= nil
end

local function stone(random, shade, x, y, width, height)
    local graphics = love.graphics
    shade = shade + random:random() * 0.09
    graphics.setColor(shade + 0.07, shade + 0.06, shade + 0.05)
    graphics.rectangle("fill", x + 1, y + 1, width - 1, height - 1, 2)
    graphics.setColor(shade, shade - 0.01 + random:random() * 0.015, shade - 0.02)
    graphics.rectangle("fill", x + 2, y + 2, width - 2, height - 2, 2)
    for _ = 1, width * height / 60 do
        graphics.setColor(0, 0, 0, random:random() * 0.2)
        graphics.rectangle("fill", x + random:random(width - 2), y + random:random(height - 2), 2, 1)
    end
end

local function disc(color, x, y, radius)
    love.graphics.setColor(color)
    love.graphics.circle("fill", x, y, radius, 32)
end

function level.paint()
    local graphics, random = love.graphics, love.math.newRandomGenerator(7)
    local canvas = graphics.newCanvas(level.width, level.height)
    graphics.push("all")
    graphics.setCanvas(canvas)
    graphics.clear(0.27, 0.26, 0.28)
    for y = 0, level.height, TILE / 2 do
        local x = -random:random(TILE)
        while x < level.width do
            local width = random:random(18, 36)
            stone(random, 0.45, x, y, width, TILE / 2)
            x = x + width
        end
    end
    for _, cell in ipairs(level.find("[#rgb]")) do
        local x, y = cell.x - TILE / 2, cell.y - TILE / 2
        graphics.setColor(0.13, 0.13, 0.17)
        graphics.rectangle("fill", x, y, TILE, TILE)
        if GLASS[cell.letter] then
            graphics.setColor(GLASS[cell.letter])
            for pane = 0, 3 do
                graphics.rectangle("fill", x + 2 + pane % 2 * 15, y + 2 + math.floor(pane / 2) * 15, 13, 13)
            end
        else
            for course = 0, 3 do
                local joint = course % 2 == 0 and 12 or 21
                stone(random, 0.3, x, y + course * 8, joint, 8)
                stone(random, 0.3, x + joint, y + course * 8, TILE - joint, 8)
            end
        end
    end
    for _, cell in ipairs(level.find("o")) do
        disc({ 0.22, 0.22, 0.26 }, cell.x, cell.y, 13)
        disc({ 0.7, 0.68, 0.66 }, cell.x, cell.y, 11.5)
        disc({ 0.5, 0.49, 0.5 }, cell.x, cell.y, 8.5)
        disc({ 0.64, 0.62, 0.61 }, cell.x, cell.y, 7)
    end
    for _, cell in ipairs(level.find("%*")) do
        disc({ 0.3, 0.22, 0.14 }, cell.x, cell.y, 12)
        disc({ 0.14, 0.11, 0.1 }, cell.x, cell.y, 9)
    end
    graphics.pop()
    return canvas
end

return level
