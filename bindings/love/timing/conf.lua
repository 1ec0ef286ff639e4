dofile(love.filesystem.getSource() .. "/../tests/conf.lua")
