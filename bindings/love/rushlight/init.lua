-- Real-time 2D lighting for LÖVE 11.3 or later, over librushlight_c. MIT or Apache-2.0.

local folder = (...):gsub("%.init$", "")
local convert = require(folder .. ".convert")
local Renderer = require(folder .. ".renderer")
local World = require(folder .. ".world")
local C, ask = convert.C, convert.ask

local rushlight = {}

function rushlight.newWorld()
    return World.own(ask("RushlightWorld *", C.rushlight_world_create))
end

-- `path` is a real file, not one inside a .love archive. Options: width and height, and `set`, a
-- list of texts such as "light.0.reach=300".
function rushlight.loadWorld(path, options)
    options = options or {}
    local width, height = options.width or 0, options.height or 0
    local overrides = table.concat(options.set or {}, "\n")
    return World.own(ask("RushlightWorld *", C.rushlight_world_load, path, width, height, overrides))
end

-- Smooth noise between -1 and 1, with a new value `rate` times a second.
function rushlight.flicker(time, rate, seed)
    return C.rushlight_flicker(time, rate, seed or 0)
end

-- Options: `own_device = true` draws on a second device, and not on LÖVE's OpenGL context.
function rushlight.newRenderer(options)
    return Renderer.new(options or {})
end

local multiply

-- Draws a canvas of unlit art times a light map, which is stretched over it. This is exact when
-- conf.lua sets gammacorrect. `range` is the light map's.
function rushlight.drawLit(art, light, range)
    multiply = multiply or love.graphics.newShader [[
        uniform Image light;
        uniform float range;
        vec4 effect(vec4 tint, Image art, vec2 place, vec2 pixel) {
            return Texel(art, place) * tint * vec4(Texel(light, place).rgb * range, 1.0);
        }
    ]]
    range = range or 1
    multiply:send("light", light)
    multiply:send("range", love.graphics.isGammaCorrect() and range or range ^ (1 / 2.2))
    love.graphics.push("all")
    love.graphics.setShader(multiply)
    love.graphics.setBlendMode("alpha", "premultiplied")
    love.graphics.draw(art)
    love.graphics.pop()
end

return rushlight
