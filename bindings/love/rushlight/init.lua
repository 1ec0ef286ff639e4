-- Real-time 2D lighting for LÖVE 11.3 or later, over librushlight_c. MIT or Apache-2.0.

local folder = (...):gsub("%.init$", "")
local ffi = require "ffi"
local convert = require(folder .. ".convert")
local World = require(folder .. ".world")
local C, ask, check = convert.C, convert.ask, convert.check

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

local Renderer = {}
Renderer.__index = Renderer

function rushlight.newRenderer()
    local pointer = ask("RushlightRenderer *", C.rushlight_renderer_create)
    return setmetatable({ pointer = ffi.gc(pointer, C.rushlight_renderer_destroy) }, Renderer)
end

-- Frees it now, and not when it is collected.
function Renderer:release()
    C.rushlight_renderer_destroy(self.pointer and ffi.gc(self.pointer, nil))
    self.pointer = nil
end

-- The view as a struct, then where its pixels go and how many bytes fit there.
function Renderer:prepare(values)
    local width, height = values.width, values.height
    assert(width and height, "rushlight: a view needs a width and a height")
    local format = values.format == "rgba32_float" and "rgba32f" or "rgba8"
    local data = self.data
    if not data or data:getWidth() ~= width or data:getHeight() ~= height or data:getFormat() ~= format then
        self.data = love.image.newImageData(width, height, format)
        self.image = love.graphics.newImage(self.data)
    end
    local view = convert.fill(C.rushlight_view_default(width, height), "RushlightView", values)
    return view, self.data:getFFIPointer(), self.data:getSize()
end

-- Returns an Image of the world's frame, and its ImageData. The next call fills both anew.
function Renderer:render(world, view)
    check(C.rushlight_render(self.pointer, world.pointer, self:prepare(view)))
    self.image:replacePixels(self.data)
    return self.image, self.data
end

-- The same for the frame that the call before started, and also returns that frame's camera.
function Renderer:renderBehind(world, view)
    local call = C.rushlight_render_behind
    local camera = ask("RushlightCamera", call, self.pointer, world.pointer, self:prepare(view))
    self.image:replacePixels(self.data)
    return self.image, self.data, camera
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
