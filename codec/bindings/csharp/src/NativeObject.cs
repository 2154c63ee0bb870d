using System;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;

namespace Posepress {

using Interop;

/// <summary>
/// Owns native memory, which is freed once this and all that was opened on it are disposed or collected.
/// </summary>
public abstract class NativeObject : IDisposable {
    readonly string description;
    readonly NativeHandle handle;
    volatile bool isDisposed;
    int claimCount;

    internal NativeObject(string description, Func<IntPtr, Status> close, NativeObject parent) {
        // First, so that a missing library throws here and not in a finalizer.
        NativeLibraryInfo.RequireVersion();
        this.description = description;
        handle = new NativeHandle(close, parent?.Handle);
    }

    internal NativeHandle Handle {
        get {
            if (isDisposed)
                throw new ObjectDisposedException(description);
            return handle;
        }
    }

    /// <summary>What was opened on this goes on working, and so does a call that another thread is in.</summary>
    public void Dispose() {
        isDisposed = true;
        handle.Dispose();
    }

    public override string ToString() => description;

    internal static T NotNull<T>(T value, string name) {
        if (value == null)
            throw new ArgumentNullException(name);
        return value;
    }

    internal PosepressException Fault(Status status, string cause) => new PosepressException(status, this, cause);

    internal void Check(Status status, [CallerMemberName] string call = "") {
        if (status != Status.Ok)
            throw Fault(status, $"in {call}, {NativeLibraryInfo.Describe(status)}");
    }

    internal void CheckOpened(Status status) {
        if (status == Status.Ok)
            return;
        Dispose();
        throw Fault(status, NativeLibraryInfo.Describe(status));
    }

    internal void RequireRoom(int length, int needed, string name) {
        if (length < needed)
            throw PosepressException.TooSmall(this, length, needed, name);
    }

    internal void RequireIndex(int index, int count, string name) {
        if (index < 0 || index >= count)
            throw PosepressException.BadIndex(this, index, count, name);
    }

    /// <summary>For constructors only: until they return, no other thread can dispose of the bytes.</summary>
    internal unsafe string Decode(Interop.Text text) {
        string decoded = Encoding.UTF8.GetString(text.bytes, text.length);
        GC.KeepAlive(this);
        return decoded;
    }

    /// <summary>Gives this thread the handle to itself, and keeps it open, until the claim is disposed.</summary>
    internal ClaimOnHandle Claim() {
        Handle.Hold();
        if (Interlocked.Exchange(ref claimCount, 1) != 0) {
            handle.DangerousRelease();
            throw new InvalidOperationException($"{description}: another thread is using it; give each its own");
        }
        return new ClaimOnHandle(this);
    }

    internal struct ClaimOnHandle : IDisposable {
        readonly NativeObject owner;

        public ClaimOnHandle(NativeObject owner) { this.owner = owner; }

        public void Dispose() {
            Volatile.Write(ref owner.claimCount, 0);
            owner.handle.DangerousRelease();
        }
    }
}

}
