using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Rushlight;

/// <summary>Assets, and one frame that you fill. It needs no GPU.</summary>
public sealed unsafe partial class World : SafeHandle
{
    /// <summary>For the marshaller. Use <see cref="Create"/> or <see cref="Load"/>.</summary>
    [Obsolete("Use World.Create or World.Load.", error: true)]
    public World() : base(0, ownsHandle: true) { }

    /// <inheritdoc/>
    public override bool IsInvalid => handle == 0;

    /// <summary>Facts about the scene that it was loaded from.</summary>
    public SceneInfo Scene
    {
        get
        {
            SceneInfo info;
            Native.rushlight_scene_info(this, &info).Check();
            return info;
        }
    }

    /// <summary>What in the scene is unlikely to look as its author meant, one to a line.</summary>
    public string Warnings
    {
        get
        {
            var warnings = Scene.WarningText;
            GC.KeepAlive(this);
            return warnings;
        }
    }

    /// <summary>An empty world, under white ambient light.</summary>
    public static World Create()
    {
        Native.rushlight_world_create(out var world).Check();
        return world;
    }

    /// <summary>
    /// Loads a scene file, map or sprite. A size replaces the scene's, and each override is a
    /// text such as "light.0.reach=300".
    /// </summary>
    public static World Load(string path, int width = 0, int height = 0, params string[] overrides)
    {
        var lines = string.Join('\n', overrides);
        Native.rushlight_world_load(path, (uint)width, (uint)height, lines, out var world).Check();
        return world;
    }

    /// <summary>Replaces the frame with the scene at a time in seconds, and returns its camera.</summary>
    public Camera Play(double time)
    {
        Camera camera;
        Native.rushlight_scene_play(this, time, &camera).Check();
        return camera;
    }

    /// <summary>Changes a cell of one of the scene's maps. No tile empties it.</summary>
    public void SetSceneTile(int map, string layer, int column, int row, string? tileset = null, Tile? tile = null) =>
        Native.rushlight_scene_set_tile(this, (uint)map, layer, column, row, tileset, OrNull(tile, stackalloc Tile[1])).Check();

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        Native.rushlight_world_destroy(handle);
        return true;
    }

    /// <summary>Null, or the address of the value once it is in room on the caller's stack.</summary>
    private static T* OrNull<T>(T? value, Span<T> stack) where T : unmanaged
    {
        stack[0] = value.GetValueOrDefault();
        return value.HasValue ? (T*)Unsafe.AsPointer(ref stack[0]) : null;
    }
}
