using System;
using System.Runtime.InteropServices;

namespace Posepress.Interop {

/// <summary>
/// The memory of a C handle. It holds a count on the handle that it was opened on, so that one is always released after
/// it, in whatever order they are disposed or finalized.
/// </summary>
internal sealed class NativeHandle : SafeHandle {
    readonly Func<IntPtr, Status> close;
    NativeHandle parent;

    public NativeHandle(Func<IntPtr, Status> close, NativeHandle parent) : base(IntPtr.Zero, true) {
        this.close = close;
        IntPtr memory = Marshal.AllocHGlobal(Api.HandleWords * sizeof(long));
        for (int word = 0; word < Api.HandleWords; ++word)
            Marshal.WriteInt64(memory, word * sizeof(long), 0);
        SetHandle(memory);
        parent?.Hold();
        this.parent = parent;
    }

    public override bool IsInvalid => handle == IntPtr.Zero;

    /// <summary>The address, which is good until DangerousRelease.</summary>
    public IntPtr Hold() {
        bool isHeld = false;
        DangerousAddRef(ref isHeld);
        return handle;
    }

    protected override bool ReleaseHandle() {
        // One that failed to open is refused, which does no harm.
        close(handle);
        Marshal.FreeHGlobal(handle);
        parent?.DangerousRelease();
        // A disposed child that the game still refers to must not keep its parent from being finalized.
        parent = null;
        return true;
    }
}

}
