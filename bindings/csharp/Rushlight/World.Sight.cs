using System;
using System.Numerics;

namespace Rushlight;

// Queries, and the memory of fog.
public sealed unsafe partial class World
{
    /// <summary>The light and sight at a point, for something on these layers.</summary>
    public Reading Probe(Vector2 point, uint layers = 1)
    {
        Span<Reading> readings = stackalloc Reading[1];
        Probe([point], readings, layers);
        return readings[0];
    }

    /// <summary>The same for many points.</summary>
    public void Probe(ReadOnlySpan<Vector2> points, Span<Reading> readings, uint layers = 1)
    {
        fixed (Vector2* point = points)
        fixed (Reading* reading = readings)
        {
            Native.rushlight_probe(this, new(point, (nuint)points.Length), layers, reading, (nuint)readings.Length).Check();
        }
    }

    /// <summary>Whether a point lies in one of the frame's walls.</summary>
    public bool IsInWall(Vector2 point)
    {
        bool answer;
        Native.rushlight_is_in_wall(this, point, &answer).Check();
        return answer;
    }

    /// <summary>The linear light in the air, at a height above a ground point.</summary>
    public LinearColor LightAbove(Vector2 ground, float height, uint layers = 1)
    {
        LinearColor light;
        Native.rushlight_light_above(this, ground, height, layers, &light).Check();
        return light;
    }

    /// <summary>Whether nothing opaque stands between two points.</summary>
    public bool LineOfSight(Vector2 from, Vector2 to)
    {
        bool answer;
        Native.rushlight_line_of_sight(this, from, to, &answer).Check();
        return answer;
    }

    /// <summary>How clearly a viewer sees a point, from 0 to 1.</summary>
    public float Sees(Viewer viewer, Vector2 point)
    {
        float level;
        Native.rushlight_sees(this, &viewer, point, &level).Check();
        return level;
    }

    /// <summary>The outline, clockwise, of all that a viewer sees.</summary>
    public Vector2[] VisibilityPolygon(Viewer viewer)
    {
        nuint count = 0;
        Native.rushlight_visibility_polygon(this, &viewer, null, 0, &count);
        var corners = new Vector2[count];
        fixed (Vector2* first = corners)
        {
            Native.rushlight_visibility_polygon(this, &viewer, first, count, &count).Check();
        }
        return corners;
    }

    /// <summary>Makes a fog memory with nothing explored, in cells of this side.</summary>
    public Handle CreateFogMemory(float cell = 2)
    {
        Handle memory;
        Native.rushlight_fog_memory_create(this, cell, &memory).Check();
        return memory;
    }

    /// <summary>Adds what the frame's viewers see to its fog's memory.</summary>
    public void Remember() => Native.rushlight_remember(this).Check();

    /// <summary>Marks an area as seen.</summary>
    public void RevealFog(Handle memory, Rect area) =>
        Native.rushlight_fog_memory_reveal(this, memory, area).Check();

    /// <summary>Marks an area, or everything, as unexplored.</summary>
    public void ResetFog(Handle memory, Rect? area = null) =>
        Native.rushlight_fog_memory_reset(this, memory, OrNull(area, stackalloc Rect[1])).Check();

    /// <summary>A memory in a versioned format.</summary>
    public byte[] SaveFog(Handle memory)
    {
        nuint size = 0;
        Native.rushlight_fog_memory_save(this, memory, null, 0, &size);
        var bytes = new byte[size];
        fixed (byte* first = bytes)
        {
            Native.rushlight_fog_memory_save(this, memory, first, size, &size).Check();
        }
        return bytes;
    }

    /// <summary>Replaces what a memory holds with what was saved.</summary>
    public void RestoreFog(Handle memory, ReadOnlySpan<byte> bytes)
    {
        fixed (byte* first = bytes)
        {
            Native.rushlight_fog_memory_restore(this, memory, new(first, (nuint)bytes.Length)).Check();
        }
    }

    /// <summary>Writes an RGBA picture of an area: white, with what has been seen as its alpha.</summary>
    public void Minimap(Handle memory, Rect area, int width, int height, Span<byte> rgba)
    {
        fixed (byte* first = rgba)
        {
            Native.rushlight_fog_memory_minimap(this, memory, area, (uint)width, (uint)height, first, (nuint)rgba.Length).Check();
        }
    }
}
