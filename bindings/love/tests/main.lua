-- Writes pictures into the current folder for `cargo xtask bindings` to compare, and checks the rest.

local rushlight = require "rushlight"
local Game = require "wisp.game"

local renderer, apart = rushlight.newRenderer(), rushlight.newRenderer { own_device = true }
local VIEW = { width = 320, height = 180 }

local function read(path)
    local file = assert(io.open(path, "rb"))
    local bytes = file:read("*a")
    file:close()
    return bytes
end

local function save(name, data)
    local file = assert(io.open(name, "wb"))
    assert(file:write(data:getString()))
    assert(file:close())
end

-- What LÖVE shows after `draw`.
local function capture(width, height, draw)
    local canvas = love.graphics.newCanvas(width, height)
    canvas:renderTo(draw)
    return canvas:newImageData()
end

local function saveShown(name, image)
    save(name, capture(320, 180, function() love.graphics.draw(image) end))
end

local function fails(words, call, ...)
    local worked, message = pcall(call, ...)
    assert(not worked and message:find(words, 1, true), message)
end

local function loadedScenes(room, dungeon)
    saveShown("room.rgba", renderer:render(rushlight.loadWorld(room), VIEW))

    local world, image = rushlight.loadWorld(dungeon, VIEW), nil
    -- On LÖVE's own context, the picture is never behind.
    for _, time in ipairs { 1, 1.5 } do
        image = renderer:renderBehind(world, { width = 320, height = 180, camera = world:play(time) })
    end
    assert(image:typeOf("Canvas"))
    saveShown("dungeon.gl.rgba", image)
    for _, time in ipairs { 1, 1.5, 2 } do
        image = apart:renderBehind(world, { width = 320, height = 180, camera = world:play(time) })
    end
    saveShown("dungeon.rgba", image)
    assert(world:getScene().width == 320 and world:isInWall(8, 8))
    world:setSceneTile(0, "Walls", 0, 0)
    assert(not world:isInWall(8, 8))
end

local function roomInCode(dungeon)
    local png = love.filesystem.newFileData(read(dungeon:gsub("dungeon%.toml$", "hero.png")), "hero.png")
    local hero, world = love.image.newImageData(png), rushlight.newWorld()
    world:set { ambient = 0x303850 }
    world:drawSprite { size = { 320, 180 }, style = { color = { 176 / 255, 160 / 255, 144 / 255 } } }
    world:drawSprite {
        image = world:newImage(hero),
        rect = { 0, 0, 16, 14 },
        position = { 120, 110 },
        origin = { 8, 7 },
        scale = { x = -3, y = 3 },
        style = { color = 0xc8c8c8 },
    }
    world:addOccluder { rect = { 150, 50, 20, 30 } }
    world:addOccluder { shape = "polygon", points = { { 200, 120 }, { 230, 110 }, { 220, 145 } } }
    world:addOccluder { shape = "circle", center = { 60, 120 }, radius = 10 }
    world:addLight { position = { 100, 70 }, color = 0xffc882, intensity = 1.5, reach = 190, radius = 6 }
    world:addLight {
        position = { 290, 40 },
        color = 0x60a0ff,
        reach = 170,
        cone = { direction = 130, outer = 70 },
        falloff = "steps",
        steps = { { 0.5, 1 }, { 0.9, 0.5 } },
    }
    saveShown("room.in-code.rgba", renderer:render(world, VIEW))

    local light = renderer:render(world, { width = 320, height = 180, light_map = { range = 2 } })
    world:set { darkness_opacity = 0 }
    local art = apart:render(world, VIEW)
    save("room.multiplied.rgba", capture(320, 180, function() rushlight.drawLit(art, light, 2) end))

    world:set { darkness_opacity = 1 }
    local unlit = love.graphics.newCanvas(320, 180)
    unlit:renderTo(function() love.graphics.draw(art) end)
    saveShown("room.applied.rgba", renderer:apply(world, VIEW, unlit))
    fails("canvas of the view's size", renderer.apply, renderer, world, { width = 9, height = 9 }, unlit)

    assert(world:probe(100, 70) > 1.5 and not world:lineOfSight(100, 60, 300, 60))
    assert(world:sees({}, 20, 20) == 1 and #world:visibilityPolygon {} > 400)
end

local function tilesAndFog()
    local world = rushlight.newWorld()
    local image = world:newImage(love.image.newImageData(2, 1, "rgba8", "\255\0\0\255\0\0\255\255"))
    local surface = world:newSurface { normal_map = world:newNormalMap(image, 1) }
    local kind = { image = image, surface = surface, rect = { 0, 0, 2, 1 }, size = { 16, 16 } }
    local layer, walls = world:newTileLayer({}, world:newTileset { kind }), world:newWalls(16)
    world:setTile(layer, 1, 0, { kind = 0, flip = { x = true } })
    world:insertWallCell(walls, layer, 1, 0)
    world:drawTiles { layer = layer }
    world:addWalls { walls = walls }
    world:setPalette { colors = { 0x000000, 0x0000f0, 0xf00000 } }
    local data = renderer:render(world, VIEW):newImageData()
    assert(data:getString():sub(73, 76) == "\0\0\240\255" and world:isInWall(24, 8))

    local memory = world:newFogMemory()
    world:setFog { memory = memory }
    world:addViewer {}
    world:remember()
    world:clear()
    local saved = world:saveFog(memory)
    world:resetFog(memory)
    assert(select(4, world:probe(-9, -9)) == "unexplored")
    world:restoreFog(memory, saved)
    assert(select(4, world:probe(-9, -9)) == "remembered")
    assert(select(4, world:newMinimap(memory, { -20, -20, 9, 9 }, 1, 1):getPixel(0, 0)) == 1)

    local footprint = world:newFootprint({ { 20, -10 }, { 30, -10 }, { 30, 10 }, { 20, 10 } }, 20)
    world:addSpriteOccluder { size = { 10, 40 }, sort_by_y = true, footprint = footprint }
    world:addLight {}
    assert(world:lightAbove(40, 0, 30) > world:lightAbove(40, 0, 0) + 0.9)

    fails('has no field "raech"', world.addLight, world, { raech = 1 })
    fails('has no value "star"', world.addLight, world, { shape = "star" })
    world:remove(image)
    fails("stale_handle", world.drawSprite, world, { image = image })
    world:release()
    world:release()
    fails("null_pointer", world.clear, world)
end

local function play()
    local game = Game.new()
    -- Each leg is a direction, and how many tenths of a second it is held.
    for _, leg in ipairs { { 1, 0, 2 }, { 0, -1, 7 }, { -1, 0, 2 }, { 0, -1, 6 }, { 0, 1, 7 }, { 1, 0, 2 },
        { 0, 1, 4 }, { 1, 0, 19 }, { 0, -1, 3 }, { 1, 0, 2 }, { 0, -1, 6 }, { 1, 0, 7 } } do
        for _ = 1, leg[3] do
            game:update(0.1, leg[1], leg[2])
        end
    end
    local picture = capture(960, 544, function() game:draw() end)
    save("wisp.png", picture:encode("png"))
    assert(game.dark == 3 and not game.ending, "the walk lights two braziers")
    local function red(brazier)
        return (picture:getPixel(brazier.x + 30, brazier.y + 8))
    end
    assert(red(game.braziers[1]) > 0.55 and red(game.braziers[5]) < 0.3)
end

-- A new window has a new context, and OpenGL has no 3D.
local function changesOfDevice(room)
    local world = rushlight.loadWorld(room)
    love.graphics.reset()
    love.window.setMode(400, 300, { msaa = 4 })
    saveShown("room.new-window.rgba", renderer:render(world, VIEW))
    renderer:apply(world, VIEW, love.graphics.newCanvas(320, 180))
    love.window.setMode(400, 300, { msaa = 0 })
    assert(renderer:apply(world, VIEW, love.graphics.newCanvas(320, 180)):getWidth() == 320)
    local cube = room:gsub("bindings/room", "examples/cube/cube")
    local _, data = renderer:render(rushlight.loadWorld(cube), VIEW)
    assert(data:getWidth() == 320)
end

function love.load(arguments)
    local room, dungeon = unpack(arguments)
    loadedScenes(room, dungeon)
    roomInCode(dungeon)
    tilesAndFog()
    play()
    changesOfDevice(room)
    love.event.quit()
end
