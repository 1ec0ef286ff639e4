using System;
using System.Runtime.InteropServices;

namespace Rushlight;

/// <summary>A call into the library failed.</summary>
public sealed class RushlightException : Exception
{
    internal RushlightException(Status status)
        : base(Marshal.PtrToStringUTF8(Native.rushlight_error_message())) => Status = status;

    /// <summary>The kind of failure.</summary>
    public Status Status { get; }
}

internal static class StatusExtensions
{
    public static void Check(this Status status)
    {
        if (status != Status.Ok)
        {
            throw new RushlightException(status);
        }
    }
}
