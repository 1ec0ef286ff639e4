// Writes pictures into the current folder for `cargo xtask bindings` to compare, and checks the rest.

using System.Numerics;
using System.Runtime.CompilerServices;
using Rushlight;

var (room, dungeon) = (args[0], args[1]);
var view = new View(320, 180);
var pixels = new byte[320 * 180 * 4];
using var renderer = Renderer.Create();

File.WriteAllBytes("room.rgba", Renderer.RenderFile(room, 1.5, 320, 180));
RoomInCode();
DungeonOneBehind();
TilesAndEffects();
OverABlock();
FogAndErrors();
OnOpenGl();

void RoomInCode()
{
    using var world = World.Create();
    world.Settings = world.Settings with { Ambient = LinearColor.FromHex(0x303850) };
    world.Draw(new Sprite
    {
        Image = world.LoadImage(Path.GetFullPath("../hero.png", dungeon)),
        Rect = new(0, 0, 16, 14),
        Position = new(120, 110),
        Origin = new(8, 7),
        Scale = new(-3, 3),
        Style = { Z = 1, Color = LinearColor.FromHex(0xc8c8c8) },
    });
    world.Draw(new Sprite { Size = new(320, 180), Style = { Color = LinearColor.FromHex(0xb0a090) } });
    world.Add(new Occluder { Rect = new(150, 50, 20, 30) });
    world.Add(new Occluder { Shape = OccluderShape.Polygon }, [new(200, 120), new(230, 110), new(220, 145)]);
    world.Add(new Occluder { Shape = OccluderShape.Circle, Center = new(60, 120), Radius = 10 });
    world.Add(new Light
    {
        Position = new(100, 70),
        Color = LinearColor.FromHex(0xffc882),
        Intensity = 1.5f,
        Reach = 190,
        Radius = 6,
    });
    var beam = new Light
    {
        Position = new(290, 40),
        Color = LinearColor.FromHex(0x60a0ff),
        Reach = 170,
        Cone = new() { Direction = 130, Outer = 70 },
        Falloff = Falloff.Steps,
    };
    world.Add(beam, steps: [new(0.5f, 1), new(0.9f, 0.5f)]);
    renderer.Render<byte>(world, view, pixels);
    File.WriteAllBytes("room.in-code.rgba", pixels);

    var light = new Vector4[320 * 180];
    renderer.Render<Vector4>(world, view with { Format = Format.Rgba32Float, LightMap = new() }, light);
    var reading = world.Probe(new(110.5f, 60.5f));
    Check(reading.Light.R > 1 && Math.Abs(light[60 * 320 + 110].X - reading.Light.R) < 0.01);
    Check(world.LineOfSight(new(0, 0), new(300, 0)) && !world.LineOfSight(new(100, 60), new(300, 60)));
    Check(world.Sees(new Viewer(), new(20, 20)) == 1 && world.VisibilityPolygon(new Viewer()).Length > 200);
}

void DungeonOneBehind()
{
    using var world = World.Load(dungeon, 320, 180);
    Check(world.Scene.Width == 320 && world.Warnings == "");
    foreach (var time in new[] { 1, 1.5, 2 })
    {
        var shown = renderer.RenderBehind<byte>(world, view with { Camera = world.Play(time) }, pixels);
        Check(shown.Zoom == 3);
    }
    File.WriteAllBytes("dungeon.rgba", pixels);
    Check(world.IsInWall(new(8, 8)));
    world.SetSceneTile(0, "Walls", 0, 0);
    Check(!world.IsInWall(new(8, 8)));
}

void OverABlock()
{
    using var world = World.Create();
    var footprint = world.CreateFootprint([new(20, -10), new(30, -10), new(30, 10), new(20, 10)], 20);
    world.AddOccluder(new Sprite { Size = new(10, 40), SortByY = true, Footprint = footprint });
    world.Add(new Light());
    Check(world.LightAbove(new(40, 0), 0).G == 1 && world.LightAbove(new(40, 0), 30).G > 1.9f);
}

void TilesAndEffects()
{
    using var world = World.Create();
    var image = world.CreateImage(2, 1, [255, 0, 0, 255, 0, 0, 255, 255]);
    var surface = world.CreateSurface(new() { NormalMap = world.GenerateNormals(image, 1, 0) });
    var tileset = world.CreateTileset();
    var kind = new TileKind { Image = image, Surface = surface, Rect = world.ImageRect(image), Size = new(16) };
    var layer = world.CreateTileLayer(new Grid(), tileset);
    world.SetTile(layer, 1, 0, new Tile { Kind = world.AddTileKind(tileset, kind), Flip = { X = true } });
    world.Draw(new PlacedTiles { Layer = layer });
    var walls = world.CreateWalls(16);
    world.Remove(world.InsertWall(walls, [new(0, 0), new(16, 0), new(0, 16)]));
    world.InsertWall(walls, layer, 1, 0);
    world.Add(new PlacedWalls { Walls = walls });
    Check(world.IsInWall(new(24, 8)) && !world.IsInWall(new(2, 2)));

    world.Add(new Flare { Position = new(200, 100), Glow = 40 }, []);
    world.SetPalette([0x000000, 0x0000f0, 0xf00000, 0xffffff]);
    world.SetPinhole(new() { Radius = 280, Color = LinearColor.FromSrgb(1, 0, 0) });
    var colors = new uint[320 * 180];
    renderer.Render<uint>(world, view, colors);
    Check(colors[18] == 0xfff00000 && colors[30] == 0xff0000f0 && colors[^1] == 0xff0000f0);
    Check(colors[100 * 320 + 200] == 0xffffffff);
}

void FogAndErrors()
{
    using var world = World.Create();
    var memory = world.CreateFogMemory();
    world.SetFog(new Fog { Memory = memory });
    world.Add(new Viewer());
    world.Remember();
    world.Clear();
    var saved = world.SaveFog(memory);
    world.ResetFog(memory);
    Check(world.Probe(new(9, 9)).Sight == Sight.Unexplored);
    world.RestoreFog(memory, saved);
    Check(world.Probe(new(9, 9)).Sight == Sight.Remembered);
    world.SetFog(null);
    Check(world.Probe(new(9, 9)).Sight == Sight.Visible);

    world.Remove(memory);
    Fails(Status.StaleHandle, "fog memory", () => world.SaveFog(memory));
    Fails(Status.ShortBuffer, "pixels", () => renderer.Render(world, view, pixels.AsSpan(1)));
    Fails(Status.BadEnum, "shape", () => world.Add(new Light { Shape = (LightShape)9 }));
    Fails(Status.BadFile, "café.toml", () => World.Load("café.toml"));
}

void OnOpenGl()
{
    using var window = new Window();
    using var world = World.Load(room, 320, 180);
    using var onGl = Renderer.CreateGl(Window.GetProcAddress);
    Window.DrawIntoNewTexture(320, 180);
    onGl.Render(world, view with { Camera = world.Play(1.5) }, onGl.BoundTexture());
    File.WriteAllBytes("room.gl.rgba", Window.ReadPixels(320, 180));
    Fails(Status.BadValue, "no texture", () => onGl.Apply(world, view, new(999, GlFormat.Rgba8), onGl.BoundTexture()));
}

static void Check(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
{
    if (!holds)
    {
        throw new InvalidOperationException($"{what} does not hold");
    }
}

static void Fails(Status status, string word, Action action)
{
    try
    {
        action();
    }
    catch (RushlightException error) when (error.Status == status && error.Message.Contains(word))
    {
        return;
    }
    throw new InvalidOperationException($"there was no {status}");
}
