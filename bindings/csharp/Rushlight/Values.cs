using System.Numerics;
using System.Runtime.InteropServices;

namespace Rushlight;

public partial struct LinearColor
{
    /// <summary>An opaque colour from sRGB as an art tool shows it, such as 0xffc882.</summary>
    public static LinearColor FromHex(uint rgb) => Native.rushlight_hex(rgb);

    /// <summary>A colour from sRGB values between 0 and 1.</summary>
    public static LinearColor FromSrgb(float r, float g, float b, float a = 1) =>
        Native.rushlight_srgb(r, g, b, a);
}

public partial struct View
{
    /// <summary>The whole frame, with world units as its pixels.</summary>
    public View(int width, int height) =>
        this = Native.rushlight_view_default(checked((uint)width), checked((uint)height));

    /// <summary>The world point under a pixel.</summary>
    public readonly Vector2 WorldAt(Vector2 pixel) => Native.rushlight_world_at(this, pixel);

    /// <summary>The pixel at which a world point lies.</summary>
    public readonly Vector2 PixelAt(Vector2 point) => Native.rushlight_pixel_at(this, point);
}

public partial struct SceneInfo
{
    internal readonly string WarningText => Marshal.PtrToStringUTF8(Warnings) ?? "";
}

/// <summary>Values that move.</summary>
public static class Motion
{
    /// <summary>Smooth noise between -1 and 1, with a new value so many times a second.</summary>
    public static float Flicker(double time, double rate, ulong seed = 0) =>
        Native.rushlight_flicker(time, rate, seed);
}
