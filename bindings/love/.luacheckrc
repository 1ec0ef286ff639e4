std = "luajit+love"
max_line_length = 110
-- Its C declarations are laid out by their generator.
files["rushlight/declarations.lua"] = { max_line_length = false }
