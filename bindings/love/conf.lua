function love.conf(config)
    config.version = "11.4"
    config.gammacorrect = true
    config.window.title = "Wisp"
    config.window.width, config.window.height = 960, 544
    config.modules.audio, config.modules.sound = false, false
end
