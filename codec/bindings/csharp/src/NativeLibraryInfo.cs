using System;
using System.Runtime.InteropServices;

namespace Posepress {

using Interop;

/// <summary>About the C library that was loaded.</summary>
public static class NativeLibraryInfo {
    public static Version AbiVersion => new Version(Api.ppk_abi_version() >> 16, Api.ppk_abi_version() & 0xFFFF);

    /// <summary>"AVX2", "SSE4.1", "NEON", "WebAssembly SIMD" or "scalar". All give the same bits.</summary>
    public static string InstructionSet => Marshal.PtrToStringAnsi(Api.ppk_instruction_set());

    internal static string Describe(Status status) => Marshal.PtrToStringAnsi(Api.ppk_describe(status));

    internal static void RequireVersion() {
        Version found = AbiVersion;
        if (found.Major != Api.AbiMajor || found.Minor < Api.AbiMinor) {
            throw new NotSupportedException(
                $"The library posepress_c has ABI {found}, but this binding needs {Api.AbiMajor}.{Api.AbiMinor}");
        }
    }
}

}
