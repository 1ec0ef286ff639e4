-- Draws on LÖVE's OpenGL context into a Canvas, or else on a device of its own into an Image.

local ffi = require "ffi"
local convert = require((...):gsub("renderer$", "convert"))
local C, ask, check = convert.C, convert.ask, convert.check

local graphics = love.graphics
local FORMATS = { rgba8 = "rgba8", srgba8 = "srgb8_alpha8", rgba16f = "rgba16_float" }

-- Under a name of our own, since the game may have declared it too.
ffi.cdef 'void *rushlight_sdl_loader(const char *name) __asm__("SDL_GL_GetProcAddress");'

local Renderer = {}
Renderer.__index = Renderer

function Renderer.new(options)
    local self = setmetatable({}, Renderer)
    if options.own_device or not pcall(self.shareContext, self) then
        self:openDevice()
    end
    return self
end

function Renderer:replace(pointer, names)
    self:release()
    self.pointer, self.names = ffi.gc(pointer, C.rushlight_renderer_destroy), names
end

function Renderer:shareContext()
    local loader = (ffi.os == "Windows" and ffi.load("SDL2") or ffi.C).rushlight_sdl_loader
    local pointer = ask("RushlightRenderer *", C.rushlight_renderer_create_gl, loader)
    self:replace(pointer, setmetatable({}, { __mode = "k" }))
end

function Renderer:openDevice()
    self:replace(ask("RushlightRenderer *", C.rushlight_renderer_create), nil)
end

-- Frees it now, and not when it is collected.
function Renderer:release()
    C.rushlight_renderer_destroy(self.pointer and ffi.gc(self.pointer, nil))
    self.pointer = nil
end

local function viewOf(values)
    assert(values.width and values.height, "rushlight: a view needs a width and a height")
    return convert.fill(C.rushlight_view_default(values.width, values.height), "RushlightView", values)
end

local function fits(image, values, format)
    return image and image:getWidth() == values.width and image:getHeight() == values.height
        and image:getFormat() == format
end

-- A status, and a canvas as a RushlightGlTexture. LÖVE tells its name only by binding it.
function Renderer:textureOf(canvas)
    if not self.names[canvas] then
        local name = ffi.new("uint32_t[1]")
        graphics.push("all")
        graphics.setCanvas(canvas)
        local status = C.rushlight_gl_bound_texture(self.pointer, name)
        graphics.pop()
        if status ~= 0 then
            return status
        end
        self.names[canvas] = convert.to("RushlightGlTexture", { name[0], FORMATS[canvas:getFormat()] })
    end
    return 0, self.names[canvas]
end

function Renderer:tryCanvas(world, view, canvas, picture)
    local status, target = self:textureOf(canvas)
    if status ~= 0 then
        return status
    elseif not picture then
        return C.rushlight_render_gl(self.pointer, world.pointer, view, target)
    end
    local found, art = self:textureOf(picture)
    if found ~= 0 then
        return found
    end
    return C.rushlight_apply_gl(self.pointer, world.pointer, view, art, target, false)
end

-- Draws into the canvas that `self[slot]` keeps. Returns a status and that canvas.
function Renderer:toCanvas(slot, world, values, picture)
    local view = viewOf(values)
    local format = graphics.isGammaCorrect() and "srgba8" or "rgba8"
    format = values.format == "rgba32_float" and "rgba16f" or format
    if not fits(self[slot], values, format) then
        self[slot] = graphics.newCanvas(values.width, values.height, { format = format, dpiscale = 1 })
    end
    -- Draws that LÖVE has held back may read the canvas or write the picture.
    graphics.flushBatch()
    local status = self:tryCanvas(world, view, self[slot], picture)
    if status == C.RUSHLIGHT_STATUS_DEVICE_FAILED then
        -- love.window.setMode makes a new context.
        self:shareContext()
        status = self:tryCanvas(world, view, self[slot], picture)
    end
    return status, self[slot]
end

-- The canvas, unless the renderer has a device of its own. It takes one for what OpenGL cannot draw.
function Renderer:renderShared(world, values)
    if not self.names then
        return nil
    end
    local status, canvas = self:toCanvas("canvas", world, values)
    if status == C.RUSHLIGHT_STATUS_UNSUPPORTED then
        self:openDevice()
        return nil
    end
    check(status)
    return canvas
end

-- The view as a struct, then where its pixels go and how many bytes fit there.
function Renderer:toMemory(values)
    local view, format = viewOf(values), values.format == "rgba32_float" and "rgba32f" or "rgba8"
    if not fits(self.data, values, format) then
        self.data = love.image.newImageData(values.width, values.height, format)
        self.image = graphics.newImage(self.data)
    end
    return view, self.data:getFFIPointer(), self.data:getSize()
end

-- Returns the world's frame, to draw. On a device of its own, its ImageData follows. The next call
-- fills both anew.
function Renderer:render(world, view)
    local canvas = self:renderShared(world, view)
    if canvas then
        return canvas
    end
    check(C.rushlight_render(self.pointer, world.pointer, self:toMemory(view)))
    self.image:replacePixels(self.data)
    return self.image, self.data
end

-- The same, and the picture's camera. On a device of its own, it is the frame that the call before
-- started.
function Renderer:renderBehind(world, view)
    local canvas = self:renderShared(world, view)
    if canvas then
        return canvas, nil, ffi.new("RushlightCamera", viewOf(view).camera)
    end
    local call = C.rushlight_render_behind
    local camera = ask("RushlightCamera", call, self.pointer, world.pointer, self:toMemory(view))
    self.image:replacePixels(self.data)
    return self.image, self.data, camera
end

-- Lights a canvas of unlit art, with all of the world's effects. Returns a canvas with premultiplied
-- alpha, which the next call fills anew.
function Renderer:apply(world, view, art)
    assert(self.names, "rushlight: apply needs LÖVE's OpenGL context, but this renderer has its own device")
    local width, height = art:getPixelDimensions()
    assert(art:typeOf("Canvas") and width == view.width and height == view.height and art:getMSAA() <= 1
        and FORMATS[art:getFormat()],
        "rushlight: apply needs a canvas of the view's size in pixels, in rgba8 or rgba16f, with no MSAA")
    local status, canvas = self:toCanvas("lit", world, view, art)
    check(status)
    return canvas
end

return Renderer
