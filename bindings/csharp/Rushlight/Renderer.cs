using System;
using System.Runtime.InteropServices;

namespace Rushlight;

/// <summary>A graphics device, which turns a world's frame into pixels.</summary>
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

    /// <summary>
    /// Uses the OpenGL context that is current. It must be current in each later call, and in
    /// Dispose. The loader gives a function's address, as SDL_GL_GetProcAddress does.
    /// </summary>
    public static Renderer CreateGl(Func<string, nint> loader)
    {
        Loader call = name => loader(Marshal.PtrToStringUTF8(name)!);
        var status = Native.rushlight_renderer_create_gl(Marshal.GetFunctionPointerForDelegate(call), out var renderer);
        GC.KeepAlive(call);
        status.Check();
        // The finaliser's thread has no context.
#pragma warning disable CA1816
        GC.SuppressFinalize(renderer);
#pragma warning restore CA1816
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

    /// <summary>Draws the world's frame into one of your textures, top row first, and does not wait.</summary>
    public void Render(World world, View view, GlTexture target) =>
        Native.rushlight_render_gl(this, world, &view, target).Check();

    /// <summary>Lights your own unlit picture into another of your textures, with all of the frame's effects.</summary>
    public void Apply(World world, View view, GlTexture picture, GlTexture target, bool isBottomUp = false) =>
        Native.rushlight_apply_gl(this, world, &view, picture, target, isBottomUp).Check();

    /// <summary>The texture that the bound framebuffer draws into, such as an engine's render target.</summary>
    public GlTexture BoundTexture(GlFormat format = GlFormat.Rgba8)
    {
        uint name;
        Native.rushlight_gl_bound_texture(this, &name).Check();
        return new(name, format);
    }

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        Native.rushlight_renderer_destroy(handle);
        return true;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate nint Loader(nint name);

    private static nuint SizeOf<T>(Span<T> pixels) where T : unmanaged =>
        (nuint)pixels.Length * (nuint)sizeof(T);
}
