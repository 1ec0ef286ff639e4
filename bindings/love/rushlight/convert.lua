-- Loads the library, and turns Lua values into its structs by the generated declarations.

local ffi = require "ffi"
local types = require((...):gsub("convert$", "declarations"))

local C = ffi.load("rushlight_c")
local convert = { C = C }

for _, declared in pairs(types) do
    declared.type_of = {}
    for _, field in ipairs(declared.fields or {}) do
        declared.type_of[field[1]] = field[2]
    end
end

-- The arrays that ranges point into, which must outlive the call that they are made for.
local arrays = {}

local function color(value)
    if type(value) == "number" then
        return C.rushlight_hex(value)
    elseif value.linear then
        local linear = value.linear
        return ffi.new("RushlightColor", linear[1], linear[2], linear[3], linear[4] or 1)
    end
    return C.rushlight_srgb(value[1], value[2], value[3], value[4] or 1)
end

local function range(name, item, list)
    local array = ffi.new(item .. "[?]", #list)
    for index, value in ipairs(list) do
        array[index - 1] = convert.to(item, value)
    end
    arrays[#arrays + 1] = array
    return ffi.new(name, array, #list)
end

-- Sets fields by name, or in order. What is not given keeps its value.
function convert.fill(struct, name, values)
    local declared = types[name]
    for key, value in pairs(values) do
        local field = declared.fields[key] and declared.fields[key][1] or key
        local kind = declared.type_of[field] or error(("%s has no field %q"):format(name, key), 0)
        struct[field] = convert.to(kind, value)
        if declared.type_of["has_" .. field] then
            struct["has_" .. field] = true
        end
    end
    return struct
end

-- A value as the named C type. Nil stays nil, which is a null pointer.
function convert.to(name, value)
    local declared = types[name]
    if not declared or value == nil or type(value) == "cdata" then
        return value
    elseif declared.values then
        return declared.values[value] or error(("%s has no value %q"):format(name, tostring(value)), 0)
    elseif declared.item then
        return range(name, declared.item, value)
    elseif name == "RushlightColor" then
        return color(value)
    end
    return convert.fill(declared.default and C[declared.default]() or ffi.new(name), name, value)
end

-- The name of an enum's value.
function convert.name_of(enum, code)
    for name, value in pairs(types[enum].values) do
        if value == tonumber(code) then
            return name
        end
    end
end

-- Raises the error of a failed call, such as "rushlight: stale_handle: `image` names no image".
function convert.check(status)
    for index = #arrays, 1, -1 do
        arrays[index] = nil
    end
    if status ~= 0 then
        local name = convert.name_of("RushlightStatus", status)
        error(("rushlight: %s: %s"):format(name, ffi.string(C.rushlight_error_message())), 3)
    end
end

-- Calls a function whose last argument takes its result, and returns that.
function convert.ask(result, call, ...)
    local arguments, count = { ... }, select("#", ...) + 1
    arguments[count] = ffi.new(result .. "[1]")
    convert.check(call(unpack(arguments, 1, count)))
    -- An element of the array would only refer to it, and not keep it alive.
    return types[result] and ffi.new(result, arguments[count][0]) or arguments[count][0]
end

return convert
