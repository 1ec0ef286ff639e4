using System;
using System.Numerics;

namespace Rushlight;

// What is in the frame.
public sealed unsafe partial class World
{
    /// <summary>What holds for the whole frame. Change it with a `with` expression.</summary>
    public Settings Settings
    {
        get
        {
            Settings settings;
            Native.rushlight_get_settings(this, &settings).Check();
            return settings;
        }
        set => Native.rushlight_set_settings(this, &value).Check();
    }

    /// <summary>Takes all that was drawn or added out of the frame. What was set stays.</summary>
    public void Clear() => Native.rushlight_clear(this).Check();

    /// <summary>Draws a sprite.</summary>
    public void Draw(Sprite sprite) => Native.rushlight_draw_sprite(this, &sprite).Check();

    /// <summary>Draws a tile layer.</summary>
    public void Draw(PlacedTiles tiles) => Native.rushlight_draw_tiles(this, &tiles).Check();

    /// <summary>Adds a light, with the corners of its shape and the steps of its falloff.</summary>
    public void Add(Light light, ReadOnlySpan<Vector2> corners = default, ReadOnlySpan<Step> steps = default)
    {
        fixed (Vector2* firstCorner = corners)
        fixed (Step* firstStep = steps)
        {
            light.Corners = new(firstCorner, (nuint)corners.Length);
            light.Steps = new(firstStep, (nuint)steps.Length);
            Native.rushlight_add_light(this, &light).Check();
        }
    }

    /// <summary>Adds an occluder, with the points of a polygon or line.</summary>
    public void Add(Occluder occluder, ReadOnlySpan<Vector2> points = default)
    {
        fixed (Vector2* first = points)
        {
            occluder.Points = new(first, (nuint)points.Length);
            Native.rushlight_add_occluder(this, &occluder).Check();
        }
    }

    /// <summary>Makes a sprite's opaque texels block light. It does not draw the sprite.</summary>
    public void AddOccluder(Sprite sprite, Blocking? blocking = null) =>
        Native.rushlight_add_sprite_occluder(this, &sprite, OrNull(blocking, stackalloc Blocking[1])).Check();

    /// <summary>Adds a level's walls.</summary>
    public void Add(PlacedWalls walls) => Native.rushlight_add_walls(this, &walls).Check();

    /// <summary>Adds a pair of eyes.</summary>
    public void Add(Viewer viewer) => Native.rushlight_add_viewer(this, &viewer).Check();

    /// <summary>Adds a lens flare with its preset's ghosts.</summary>
    public void Add(Flare flare) => Native.rushlight_add_flare(this, &flare).Check();

    /// <summary>Adds a lens flare with these ghosts.</summary>
    public void Add(Flare flare, ReadOnlySpan<Ghost> ghosts)
    {
        fixed (Ghost* first = ghosts)
        {
            flare.has_ghosts = 1;
            flare.Ghosts = new(first, (nuint)ghosts.Length);
            Add(flare);
        }
    }

    /// <summary>Adds your own WGSL after bloom, with up to eight values for it to read.</summary>
    public void AddCustomPass(string name, string wgsl, ReadOnlySpan<float> values = default)
    {
        fixed (float* first = values)
        {
            Native.rushlight_add_custom_pass(this, name, wgsl, new(first, (nuint)values.Length)).Check();
        }
    }

    /// <summary>Turns fog of war on, or off with null.</summary>
    public void SetFog(Fog? fog) => Native.rushlight_set_fog(this, OrNull(fog, stackalloc Fog[1])).Check();

    /// <summary>Turns global illumination on, or off with null.</summary>
    public void SetGi(Gi? gi) => Native.rushlight_set_gi(this, OrNull(gi, stackalloc Gi[1])).Check();

    /// <summary>Lights and tints parallax layers by how far away they are, or stops that with null.</summary>
    public void SetDepth(Depth? depth) =>
        Native.rushlight_set_depth(this, OrNull(depth, stackalloc Depth[1])).Check();

    /// <summary>Turns bloom on, or off with null.</summary>
    public void SetBloom(Bloom? bloom) =>
        Native.rushlight_set_bloom(this, OrNull(bloom, stackalloc Bloom[1])).Check();

    /// <summary>Turns dithered light on, or off with null.</summary>
    public void SetDither(Dither? dither) =>
        Native.rushlight_set_dither(this, OrNull(dither, stackalloc Dither[1])).Check();

    /// <summary>Turns a pinhole on, or off with null.</summary>
    public void SetPinhole(Pinhole? pinhole) =>
        Native.rushlight_set_pinhole(this, OrNull(pinhole, stackalloc Pinhole[1])).Check();

    /// <summary>
    /// Turns a palette of colours such as 0xffc882 on, or off with none. Ramps are runs of
    /// indices, with -1 between runs.
    /// </summary>
    public void SetPalette(ReadOnlySpan<int> colors, bool dither = false, ReadOnlySpan<int> ramps = default)
    {
        fixed (int* firstColor = colors, firstIndex = ramps)
        {
            var palette = new Palette
            {
                Colors = new(firstColor, (nuint)colors.Length),
                Ramps = new(firstIndex, (nuint)ramps.Length),
                Dither = dither,
            };
            Native.rushlight_set_palette(this, colors.IsEmpty ? null : &palette).Check();
        }
    }
}
