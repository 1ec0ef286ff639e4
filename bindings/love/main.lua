-- Wisp: light every brazier, and keep away from the shades. Run it with `love .`.

local Game = require "wisp.game"

local game

function love.load()
    game = Game.new()
end

local function pressed(...)
    return love.keyboard.isDown(...) and 1 or 0
end

function love.update(seconds)
    local across = pressed("right", "d") - pressed("left", "a")
    local down = pressed("down", "s") - pressed("up", "w")
    game:update(math.min(seconds, 0.1), across, down)
end

function love.draw()
    game:draw()
end

function love.keypressed(key)
    if key == "escape" then
        love.event.quit()
    elseif key == "space" then
        game:restart()
    end
end
