using System;

namespace Posepress {

/// <summary>The C API's ppk_status. Those about handles and pointers are the binding's to prevent.</summary>
public enum Status {
    Ok,
    NotAPack,
    NewerVersion,
    CutShort,
    ChecksumMismatch,
    Malformed,
    NotFound,
    OtherContent,
    OutOfMemory,
    Unreadable,
    BadHandle,
    WrongHandle,
    StaleHandle,
    AlreadyOpen,
    BadPointer,
    BadIndex,
    BadValue,
    TooSmall,
    Mismatch,
}

/// <summary>A pack or an argument was refused. The message names the object and the cause.</summary>
public sealed class PosepressException : Exception {
    internal PosepressException(Status status, object subject, string cause) : base($"{subject}: {cause}") {
        Status = status;
    }

    public Status Status { get; }

    internal static PosepressException TooSmall(object subject, int length, int needed, string name) {
        return new PosepressException(Status.TooSmall, subject, $"{name} has room for {length}, and needs {needed}");
    }

    internal static PosepressException BadIndex(object subject, int index, int count, string name) {
        return new PosepressException(Status.BadIndex, subject, $"there is no {name} {index} among its {count}");
    }
}

}
