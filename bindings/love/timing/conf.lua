local parent = love.filesystem.getSource() .. "/../"
package.path = parent .. "?.lua;" .. parent .. "?/init.lua;" .. package.path
dofile(parent .. "conf.lua")

-- The usual handler waits for a key.
function love.errorhandler(message)
    io.stderr:write(debug.traceback(tostring(message)), "\n")
    os.exit(1)
end
