using System;
using System.Runtime.InteropServices;

namespace Rushlight;

/// <summary>A graphics device of its own, which turns a world's frame into pixels.</summary>
public sealed unsafe class Renderer : SafeHandle
{
    /// <summary>For the marshaller. Use <see cref="Create"/>.</summary>
    [Obsolete("Use Renderer.Create.", error: true)]
    public Renderer() : base(0, ownsHandle: true) { }

    /// <inheritdoc/>
    public override bool IsInvalid => handle == 0;

    /// <summary>Opens the fastest adapter.</summary>
    public static Renderer Create()
    {
        Native.rushlight_renderer_create(out var renderer).Check();
        return renderer;
    }

    /// <summary>Renders a file into RGBA bytes. It opens a device each time.</summary>
    public static byte[] RenderFile(string path, double time, int width, int height)
    {
        var rgba = new byte[checked(width * height * 4)];
        fixed (byte* first = rgba)
        {
            var length = (nuint)rgba.Length;
            ((Status)Native.rushlight_render_file(path, time, (uint)width, (uint)height, first, length)).Check();
        }
        return rgba;
    }

    /// <summary>Renders the world's frame into bytes, floats or packed colours, and waits.</summary>
    public void Render<T>(World world, View view, Span<T> pixels) where T : unmanaged
    {
        fixed (T* first = pixels)
        {
            Native.rushlight_render(this, world, &view, first, SizeOf(pixels)).Check();
        }
    }

    /// <summary>
    /// Starts the world's frame, and gives the one that the call before started. The first call
    /// gives its own. Returns the camera of the picture that it gave.
    /// </summary>
    public Camera RenderBehind<T>(World world, View view, Span<T> pixels) where T : unmanaged
    {
        Camera shown;
        fixed (T* first = pixels)
        {
            Native.rushlight_render_behind(this, world, &view, first, SizeOf(pixels), &shown).Check();
        }
        return shown;
    }

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        Native.rushlight_renderer_destroy(handle);
        return true;
    }

    private static nuint SizeOf<T>(Span<T> pixels) where T : unmanaged =>
        (nuint)pixels.Length * (nuint)sizeof(T);
}
