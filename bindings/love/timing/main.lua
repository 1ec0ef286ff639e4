-- Prints what a lit frame costs the calling thread, on LÖVE's context and on a second device.
-- On Linux: love bindings/love/timing SCENE

local ffi = require "ffi"
local rushlight = require "rushlight"

ffi.cdef "int clock_gettime(int clock, long *time);"
local CLOCK_THREAD_CPUTIME_ID = 3
local WIDTH, HEIGHT, FRAMES = 1280, 720, 41

local function milliseconds()
    local time = ffi.new("long[2]")
    ffi.C.clock_gettime(CLOCK_THREAD_CPUTIME_ID, time)
    return tonumber(time[0]) * 1e3 + tonumber(time[1]) / 1e6
end

local function median(world, renderer, call, light_map)
    local times = {}
    for frame = 1, FRAMES do
        local camera = world:play(frame / 60)
        local view = { width = WIDTH, height = HEIGHT, camera = camera, light_map = light_map }
        local start = milliseconds()
        local image = renderer[call](renderer, world, view)
        love.graphics.draw(image)
        love.graphics.flushBatch()
        times[frame] = milliseconds() - start
        love.graphics.present()
    end
    renderer:release()
    table.sort(times)
    return times[(FRAMES + 1) / 2]
end

function love.load(arguments)
    local world = rushlight.loadWorld(arguments[1], { width = WIDTH, height = HEIGHT })
    for _, case in ipairs { { "whole frame" }, { "light map", { range = 2 } } } do
        local shared = median(world, rushlight.newRenderer(), "render", case[2])
        local apart = median(world, rushlight.newRenderer { own_device = true }, "renderBehind", case[2])
        print(("%s: %.2f ms on LÖVE's context, %.2f ms on a second device"):format(case[1], shared, apart))
    end
    love.event.quit()
end
