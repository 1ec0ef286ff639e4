-- Assets, one frame, and queries.

local ffi = require "ffi"
local convert = require((...):gsub("world$", "convert"))
local C, ask, check, to = convert.C, convert.ask, convert.check, convert.to

local World = {}
World.__index = World

local function point(x, y)
    return ffi.new("RushlightVec2", x, y)
end

local function bytes(first, count)
    return ffi.new("RushlightRangeU8", ffi.cast("const uint8_t *", first), count)
end

function World.own(pointer)
    return setmetatable({ pointer = ffi.gc(pointer, C.rushlight_world_destroy) }, World)
end

-- Frees it now, and not when it is collected.
function World:release()
    C.rushlight_world_destroy(self.pointer and ffi.gc(self.pointer, nil))
    self.pointer = nil
end

-- Each of these takes a table with the fields of its struct. The effects take nil to turn off.
for method, struct in pairs {
    drawSprite = { C.rushlight_draw_sprite, "RushlightSprite" },
    drawTiles = { C.rushlight_draw_tiles, "RushlightPlacedTiles" },
    addLight = { C.rushlight_add_light, "RushlightLight" },
    addOccluder = { C.rushlight_add_occluder, "RushlightOccluder" },
    addWalls = { C.rushlight_add_walls, "RushlightPlacedWalls" },
    addViewer = { C.rushlight_add_viewer, "RushlightViewer" },
    addFlare = { C.rushlight_add_flare, "RushlightFlare" },
    setFog = { C.rushlight_set_fog, "RushlightFog" },
    setGi = { C.rushlight_set_gi, "RushlightGi" },
    setDepth = { C.rushlight_set_depth, "RushlightDepth" },
    setBloom = { C.rushlight_set_bloom, "RushlightBloom" },
    setDither = { C.rushlight_set_dither, "RushlightDither" },
    setPalette = { C.rushlight_set_palette, "RushlightPalette" },
    setPinhole = { C.rushlight_set_pinhole, "RushlightPinhole" },
} do
    local call, name = unpack(struct)
    World[method] = function(self, values)
        check(call(self.pointer, to(name, values)))
    end
end

function World:clear()
    check(C.rushlight_clear(self.pointer))
end

-- Changes the settings that are named, and keeps the others.
function World:set(changes)
    local settings = ask("RushlightSettings", C.rushlight_get_settings, self.pointer)
    check(C.rushlight_set_settings(self.pointer, convert.fill(settings, "RushlightSettings", changes)))
end

function World:addSpriteOccluder(sprite, blocking)
    sprite, blocking = to("RushlightSprite", sprite), to("RushlightBlocking", blocking)
    check(C.rushlight_add_sprite_occluder(self.pointer, sprite, blocking))
end

function World:addCustomPass(name, wgsl, values)
    check(C.rushlight_add_custom_pass(self.pointer, name, wgsl, to("RushlightRangeF32", values or {})))
end

-- Scenes

function World:play(time)
    return ask("RushlightCamera", C.rushlight_scene_play, self.pointer, time)
end

function World:getScene()
    local info = ask("RushlightSceneInfo", C.rushlight_scene_info, self.pointer)
    return {
        width = info.width,
        height = info.height,
        fog_memory = ffi.new("RushlightHandle", info.fog_memory),
        warnings = ffi.string(info.warnings),
    }
end

function World:setSceneTile(map, layer, column, row, tileset, tile)
    tile = to("RushlightTile", tile)
    check(C.rushlight_scene_set_tile(self.pointer, map, layer, column, row, tileset, tile))
end

-- Assets

function World:make(call, ...)
    return ask("RushlightHandle", call, self.pointer, ...)
end

-- From an ImageData, or from the name of an image in the game's own files.
function World:newImage(source)
    local data = type(source) == "string" and love.image.newImageData(source) or source
    assert(data:getFormat() == "rgba8", "rushlight: an image must be in the format rgba8")
    local rgba = bytes(data:getFFIPointer(), data:getSize())
    local image = self:make(C.rushlight_image_create, data:getWidth(), data:getHeight(), rgba)
    if data ~= source then
        data:release()
    end
    return image
end

function World:newNormalMap(image, outline, brightness, cells)
    cells = to("RushlightRangeTexelRect", cells or {})
    return self:make(C.rushlight_image_generate_normals, image, outline, brightness or 0, cells)
end

function World:newSurface(maps)
    return self:make(C.rushlight_surface_create, to("RushlightSurface", maps))
end

function World:newFootprint(outline, height)
    return self:make(C.rushlight_footprint_create, to("RushlightRangeVec2", outline), height)
end

-- The first of the kinds is number 0.
function World:newTileset(kinds)
    local tileset = self:make(C.rushlight_tileset_create)
    for _, kind in ipairs(kinds) do
        check(C.rushlight_tileset_add(self.pointer, tileset, to("RushlightTileKind", kind), nil))
    end
    return tileset
end

function World:newTileLayer(grid, tileset)
    return self:make(C.rushlight_tile_layer_create, to("RushlightGrid", grid), tileset)
end

function World:setTile(layer, column, row, tile)
    check(C.rushlight_tile_layer_set(self.pointer, layer, column, row, to("RushlightTile", tile)))
end

function World:setStance(layer, tile, stance)
    tile, stance = to("RushlightTile", tile), to("RushlightTileStance", stance)
    check(C.rushlight_tile_layer_set_stance(self.pointer, layer, tile, stance))
end

function World:newWalls(tile, ground)
    return self:make(C.rushlight_walls_create, tile, to("RushlightRect", ground))
end

function World:insertWall(walls, polygon)
    return self:make(C.rushlight_walls_insert, walls, to("RushlightRangeVec2", polygon))
end

function World:insertWallCell(walls, layer, column, row)
    return self:make(C.rushlight_walls_insert_cell, walls, layer, column, row)
end

function World:remove(handle)
    check(C.rushlight_remove(self.pointer, handle))
end

-- Fog memory

function World:newFogMemory(cell)
    return self:make(C.rushlight_fog_memory_create, cell or 2)
end

function World:remember()
    check(C.rushlight_remember(self.pointer))
end

function World:revealFog(memory, area)
    check(C.rushlight_fog_memory_reveal(self.pointer, memory, to("RushlightRect", area)))
end

function World:resetFog(memory, area)
    check(C.rushlight_fog_memory_reset(self.pointer, memory, to("RushlightRect", area)))
end

-- Calls a function once to learn how much room it needs, and again to fill that.
local function gather(item, call, world, subject)
    local count = ffi.new("size_t[1]")
    call(world, subject, nil, 0, count)
    local items = ffi.new(item .. "[?]", count[0])
    check(call(world, subject, items, count[0], count))
    return items, tonumber(count[0])
end

function World:saveFog(memory)
    return ffi.string(gather("uint8_t", C.rushlight_fog_memory_save, self.pointer, memory))
end

function World:restoreFog(memory, saved)
    check(C.rushlight_fog_memory_restore(self.pointer, memory, bytes(saved, #saved)))
end

function World:newMinimap(memory, area, width, height)
    local data = love.image.newImageData(width, height)
    local rgba, size = data:getFFIPointer(), data:getSize()
    area = to("RushlightRect", area)
    check(C.rushlight_fog_memory_minimap(self.pointer, memory, area, width, height, rgba, size))
    return data
end

-- Queries

-- Returns the linear red, green and blue at a point, its sight, and how clearly it is seen.
function World:probe(x, y, layers)
    local reading = ffi.new("RushlightReading")
    check(C.rushlight_probe(self.pointer, to("RushlightRangeVec2", { { x, y } }), layers or 1, reading, 1))
    local sight = convert.name_of("RushlightSight", reading.sight)
    return reading.light.r, reading.light.g, reading.light.b, sight, reading.sight_level
end

-- Returns the linear red, green and blue in the air, at a height above a ground point.
function World:lightAbove(x, y, height, layers)
    local ground = point(x, y)
    local light = ask("RushlightColor", C.rushlight_light_above, self.pointer, ground, height, layers or 1)
    return light.r, light.g, light.b
end

function World:isInWall(x, y)
    return ask("bool", C.rushlight_is_in_wall, self.pointer, point(x, y))
end

function World:lineOfSight(x1, y1, x2, y2)
    return ask("bool", C.rushlight_line_of_sight, self.pointer, point(x1, y1), point(x2, y2))
end

function World:sees(viewer, x, y)
    return ask("float", C.rushlight_sees, self.pointer, to("RushlightViewer", viewer), point(x, y))
end

-- Returns x1, y1, x2, y2 and so on in one list, as love.graphics.polygon takes them.
function World:visibilityPolygon(viewer)
    viewer = to("RushlightViewer", viewer)
    local corners, count = gather("RushlightVec2", C.rushlight_visibility_polygon, self.pointer, viewer)
    local flat = {}
    for index = 1, count do
        flat[2 * index - 1], flat[2 * index] = corners[index - 1].x, corners[index - 1].y
    end
    return flat
end

return World
