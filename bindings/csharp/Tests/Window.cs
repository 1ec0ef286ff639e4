using System.Runtime.InteropServices;

/// <summary>A window with an OpenGL context, as an engine would have.</summary>
internal sealed class Window : IDisposable
{
    private const string Glfw = "libglfw.so.3", Gl = "libGL.so.1";
    private const uint Texture2D = 0x0DE1, Framebuffer = 0x8D40, Color0 = 0x8CE0;
    private const uint Rgba = 0x1908, Rgba8 = 0x8058, UnsignedByte = 0x1401;

    public Window()
    {
        _ = glfwInit();
        glfwMakeContextCurrent(glfwCreateWindow(64, 64, 0, 0, 0));
    }

    public static nint GetProcAddress(string name) =>
        glfwGetProcAddress(System.Text.Encoding.ASCII.GetBytes(name + '\0'));

    public static void DrawIntoNewTexture(int width, int height)
    {
        glGenTextures(1, out var texture);
        glBindTexture(Texture2D, texture);
        glTexStorage2D(Texture2D, 1, Rgba8, width, height);
        glGenFramebuffers(1, out var framebuffer);
        glBindFramebuffer(Framebuffer, framebuffer);
        glFramebufferTexture2D(Framebuffer, Color0, Texture2D, texture, 0);
    }

    public static byte[] ReadPixels(int width, int height)
    {
        var pixels = new byte[width * height * 4];
        glReadPixels(0, 0, width, height, Rgba, UnsignedByte, pixels);
        return pixels;
    }

    public void Dispose() => glfwTerminate();

    [DllImport(Glfw)] private static extern int glfwInit();
    [DllImport(Glfw)] private static extern void glfwTerminate();
    [DllImport(Glfw)] private static extern nint glfwCreateWindow(int width, int height, in byte title, nint monitor, nint share);
    [DllImport(Glfw)] private static extern void glfwMakeContextCurrent(nint window);
    [DllImport(Glfw)] private static extern nint glfwGetProcAddress(byte[] name);
    [DllImport(Gl)] private static extern void glGenTextures(int count, out uint name);
    [DllImport(Gl)] private static extern void glBindTexture(uint target, uint name);
    [DllImport(Gl)] private static extern void glTexStorage2D(uint target, int levels, uint format, int width, int height);
    [DllImport(Gl)] private static extern void glGenFramebuffers(int count, out uint name);
    [DllImport(Gl)] private static extern void glBindFramebuffer(uint target, uint name);
    [DllImport(Gl)] private static extern void glFramebufferTexture2D(uint target, uint attachment, uint kind, uint name, int level);
    [DllImport(Gl)] private static extern void glReadPixels(int x, int y, int width, int height, uint format, uint type, [Out] byte[] pixels);
}
